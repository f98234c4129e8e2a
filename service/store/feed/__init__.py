"""The feed: a capped stream for each hash tag, written by the scripts that append and delete."""
