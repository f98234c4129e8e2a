import subprocess
import sys

from testbed.processes import ROOT, lacking

CLIENT = ROOT / "clients/python"


def uv(*arguments):
    done = subprocess.run([sys.executable, "-m", "uv", *arguments], capture_output=True, text=True)
    if done.returncode != 0 and "Failed to fetch" in done.stderr:
        lacking("a package index")
    assert done.returncode == 0, done.stderr


def build(project, folder, *flags):
    """The wheel. Without flags, it is built from an sdist."""
    uv("build", "--no-build-isolation", "--python", sys.executable, "-o", folder, *flags, project)
    [wheel] = folder.glob("*.whl")
    return wheel
