"""Making the weights of `hard` and `expert` from nothing, by self-play in compiled code."""
