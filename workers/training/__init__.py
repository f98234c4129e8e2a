"""Making the searching bots' weights from nothing, by self-play in compiled code."""
