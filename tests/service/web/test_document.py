import re

from openapi_spec_validator import validate

from testbed.processes import ROOT
from tests.support.api import document, validator


def test_the_committed_document_is_not_stale(api):
    served = api.get("/openapi.yaml").text

    assert served == (ROOT / "openapi.yaml").read_text(), "python -m service.web > openapi.yaml"
    assert api.get("/openapi.json").json == document()


def test_the_document_is_valid_openapi_3_1():
    validate(document())
    assert document()["openapi"] == "3.1.0"


def test_every_api_route_is_in_the_document(api):
    routes = {rule.rule for rule in api.app.url_map.iter_rules() if rule.rule.startswith("/v1")}

    assert {re.sub(r"<(\w+)>", r"{\1}", route) for route in routes} <= set(document()["paths"])


def test_the_examples_fit_their_schemas():
    schemas = document()["components"]["schemas"]
    examples = [(name, one) for name in schemas for one in schemas[name].get("examples", [])]

    assert examples
    for name, example in examples:
        validator(f"#/components/schemas/{name}").validate(example)


def test_the_docs_page_loads_everything_from_this_server(api):
    page = api.get("/docs")
    assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)

    assert "/docs/swagger-ui-bundle.js" in assets
    assert '"validatorUrl": null' in page.text
    for asset in assets:
        with api.get(asset) as response:
            assert (asset[:6], response.status_code) == ("/docs/", 200)


def test_every_listed_bot_can_be_seated(api):
    names = [bot["name"] for bot in api.get("/v1/bots").json["bots"]]

    assert {"random", "greedy", "easy", "medium"} <= set(names)
    for name in names:
        assert api.create([{"name": "Ann"}, {"bot": name}]).view()["seats"][1]["bot"] == name
