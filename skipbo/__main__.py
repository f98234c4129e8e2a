"""The `skipbo` program, and `python -m skipbo`."""

import sys


def main() -> None:
    from skipbo.own_packages import claim

    claim()

    from skipbo.cli import main as command

    command(prog_name="skipbo")


if __name__ == "__main__":
    # `-m` puts the working directory first, where someone's own random.py would hide Python's.
    if not sys.flags.safe_path:
        del sys.path[0]
    main()
