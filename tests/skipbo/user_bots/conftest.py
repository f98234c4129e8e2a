from pathlib import Path
from textwrap import dedent

import pytest

VIEW = {"id": "g", "legal_moves": ["pass"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(text))
