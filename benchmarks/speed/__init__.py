"""What a move costs over HTTP, beside boardgame.io and beside the least that Flask can do."""
