# Sourced by the other scripts: sets $root, and defines how they get their packages.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)

# Someone's own packages must not stand in for the pinned ones.
unset PYTHONPATH PYTHONHOME
# Modules are compiled as they are first imported, and every later process needs that kept.
unset PYTHONDONTWRITEBYTECODE

# Prints the first Python that is new enough and has the given module.
find_python() {
    for name in python3 python3.14 python3.13 python3.12 python3.11 python \
        /opt/homebrew/bin/python3 /usr/local/bin/python3 /usr/bin/python3 \
        "${PYENV_ROOT:-${HOME:-}/.pyenv}"/versions/3.*/bin/python3; do
        if "$name" -I -c "import sys, $1; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

# use_environment serve|dev: brings that virtual environment up to date, and sets $bin.
use_environment() {
    if ! python=$(find_python ensurepip || find_python os); then
        echo "Error: skipbo needs Python 3.11 or newer, and none is on PATH." >&2
        exit 1
    fi
    "$python" -I "$root/scripts/environment.py" "$1"
    bin="$root/.venv-$1/bin"
}

# After use_environment: brings node_modules up to date.
use_node_packages() {
    "$python" -I "$root/scripts/environment.py" node
}
