"""`python -m skipbo`."""

import sys

if __name__ == "__main__":
    # `-m` puts the working directory first, where someone's own random.py would hide Python's.
    if not sys.flags.safe_path:
        del sys.path[0]

    from skipbo.cli import main

    main(prog_name="skipbo")
