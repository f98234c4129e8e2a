"""A user: one person, across games and devices.

Its id and its names are in its own stream and nowhere else, so deleting that stream erases it.
Games know it by a random reference.
"""
