import json
import shutil
import subprocess
from pathlib import Path

from testbed.processes import lacking


def run_script(name, asked=None):
    """What a script of this folder prints, given this. Both are JSON."""
    if not shutil.which("node"):
        lacking("node")
    command = ["node", Path(__file__).with_name(name)]
    return json.loads(subprocess.check_output(command, input=json.dumps(asked).encode()))
