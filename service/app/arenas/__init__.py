"""Arenas, and the leaderboard that their games make up."""
