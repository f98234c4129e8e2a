"""What the tests and the benchmarks share: real processes, seeded games and the fault harness."""
