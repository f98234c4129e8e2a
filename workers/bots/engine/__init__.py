"""The compiled turn search behind `hard`, `expert`, hints and reviews. It imports numba."""
