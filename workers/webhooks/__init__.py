"""Posting the feed to the operator's URL. It goes round RQ, whose retries would reorder a game."""
