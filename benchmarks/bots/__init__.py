"""The figures in docs/strength.md."""
