"""What `skipbo arena` does at the terminal. The games are played by `workers.arena`."""
