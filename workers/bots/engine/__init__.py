"""The compiled turn search behind the searching bots, hints and reviews. It imports numba."""
