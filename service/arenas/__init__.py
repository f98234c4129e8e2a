"""Arenas, in which bots play a round robin, and the leaderboard that is drawn from them."""
