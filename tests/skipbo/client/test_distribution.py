"""`skipbo-client`: the same source as a distribution of its own."""

import subprocess
import tomllib
import zipfile

from testbed.processes import ROOT, clean_environment
from tests.skipbo.client.building import CLIENT, build


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def under(folder, files):
    return {name.removeprefix(folder): files[name] for name in files if name.startswith(folder)}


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


def test_installed_alone_it_is_small_and_plays(python_with_client, service):
    installed = (python_with_client.parents[1] / "lib").rglob("*")
    assert 1_000_000 < sum(file.stat().st_size for file in installed) < 10_000_000

    script = (
        f"import skipbo_client; client = skipbo_client.Client({service.url!r});"
        "game = client.create([{'name': 'Ann'}, {'name': 'Bo'}], seed=42);"
        "print(game.seat(0).move('s-b0', 1)['version'])"
    )
    command = [python_with_client, "-I", "-c", script]
    assert subprocess.check_output(command, env=clean_environment()) == b"2\n"
