"""What runs in a worker process: the jobs, the sweeper and the bots."""
