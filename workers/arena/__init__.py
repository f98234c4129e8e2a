"""Playing an arena's games: as jobs on a server, or on all the cores of one machine."""
