"""Playing all of a registered player's games with a user's bot."""
