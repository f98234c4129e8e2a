"""The public names are a promise, so the docs, the types and the API must agree on them."""

import re
import subprocess
import sys

import pytest

import skipbo
from skipbo.client import shapes
from testbed.processes import ROOT, clean_environment
from tests.support.api import document

PAGE = (ROOT / "docs" / "client.md").read_text()
NAMED_ALIKE = """View Seat Rules BuildingPile Result Event Effect SheetLine Hint Chances CostlyTurn
    Review Entrant Estimate Pairing Standing RatedBot"""


@pytest.mark.parametrize(
    ("shape", "schema"),
    [(shapes.Occupant, "Player"), (shapes.MatchView, "Match"), (shapes.ArenaView, "Arena")]
    + [(getattr(shapes, name), name) for name in NAMED_ALIKE.split()],
)
def test_a_type_has_the_fields_of_its_schema(shape, schema):
    described = document()["components"]["schemas"][schema]
    assert shape.__annotations__.keys() == described["properties"].keys()
    assert shape.__required_keys__ == set(described.get("required", ()))


def test_every_public_name_is_in_the_docs():
    classes = [
        getattr(skipbo, name) for name in ("Client", "Game", "Match", "Player", "User", "Arena")
    ]
    methods = [name for one in classes for name in dir(one) if not name.startswith("_")]
    assert [name for name in skipbo.__all__ + methods if not re.search(rf"`{name}\b", PAGE)] == []
    assert skipbo.__all__ == skipbo.client.__all__
    assert all(hasattr(skipbo, name) for name in skipbo.__all__)


def test_the_client_is_loaded_only_when_asked_for_and_alone():
    script = (
        "import sys, skipbo; assert not {'httpx', 'ssl'} & sys.modules.keys(); skipbo.Client;"
        "assert not {'domain', 'service', 'workers'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-P", "-c", script], check=True)


def test_the_docs_examples_run(service):
    script = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
    output = subprocess.check_output(
        [sys.executable, "-P", "-c", script.replace("http://127.0.0.1:8000", service.url)],
        env=clean_environment(),
        text=True,
    )
    assert output.startswith("{'reason': 'stock_emptied'")
    assert "illegal_move" in output.splitlines()[-1]
