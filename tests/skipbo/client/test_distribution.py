"""`skipbo-client`: the same source as a distribution of its own."""

import subprocess
import sys
import tomllib
import zipfile

import pytest

from testbed.processes import ROOT, clean_environment, lacking

CLIENT = ROOT / "clients/python"


def uv(*arguments):
    done = subprocess.run([sys.executable, "-m", "uv", *arguments], capture_output=True, text=True)
    if done.returncode != 0 and "Failed to fetch" in done.stderr:
        lacking("a package index")
    assert done.returncode == 0, done.stderr


def build(project, folder, *flags):
    """Without flags, the wheel is built from an sdist."""
    uv("build", "--no-build-isolation", "--python", sys.executable, "-o", folder, *flags, project)
    [wheel] = folder.glob("*.whl")
    return wheel


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def under(folder, files):
    return {name.removeprefix(folder): files[name] for name in files if name.startswith(folder)}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(CLIENT, tmp_path_factory.mktemp("dist"), "--wheel")


def test_both_distributions_have_one_source_and_no_file_in_common(wheel, tmp_path):
    alone, whole = files_in(wheel), files_in(build(ROOT, tmp_path))
    assert not alone.keys() & whole.keys()
    assert under("skipbo_client/", alone) == under("skipbo/client/", whole)
    assert "skipbo_client/py.typed" in alone
    assert {name.split("/")[0] for name in alone if ".dist-info/" not in name} == {"skipbo_client"}


def test_its_sdist_builds_the_same_wheel(wheel, tmp_path):
    assert files_in(build(CLIENT, tmp_path)) == files_in(wheel)


def test_it_has_the_version_and_the_requirements_of_the_whole():
    alone, whole = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        for folder in (CLIENT, ROOT)
    )
    assert all(alone[field] == whole[field] for field in ("version", "requires-python"))
    assert set(alone["dependencies"]) <= set(whole["dependencies"])


def test_installed_alone_it_is_small_and_plays(wheel, tmp_path, service):
    python = tmp_path / "bin/python"
    uv("venv", "--python", sys.executable, tmp_path)
    pinned = ["--constraint", ROOT / "requirements/serve.txt"]
    uv("pip", "install", "--python", python, "--compile-bytecode", *pinned, wheel)
    assert sum(file.stat().st_size for file in (tmp_path / "lib").rglob("*")) < 10_000_000

    script = (
        f"import skipbo_client; client = skipbo_client.Client({service.url!r});"
        "game = client.create([{'name': 'Ann'}, {'name': 'Bo'}], seed=42);"
        "print(game.seat(0).move('s-b0', 1)['version'])"
    )
    assert subprocess.check_output([python, "-I", "-c", script], env=clean_environment()) == b"2\n"
