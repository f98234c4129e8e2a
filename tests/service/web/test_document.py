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


def of_type(kind, node):
    """Every schema of that type, at any depth."""
    if isinstance(node, dict):
        if node.get("type") in (kind, [kind, "null"]):
            yield node
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from of_type(kind, inner)


def test_no_flag_is_an_enum_which_a_java_client_could_not_compile():
    flags = list(of_type("boolean", document()))

    assert flags
    assert [flag for flag in flags if flag.keys() & {"enum", "const"}] == []


def test_an_object_is_bounded_by_its_keys_and_not_as_text():
    bounds = {bound for each in of_type("object", document()) for bound in each if "max" in bound}

    assert bounds == {"maxProperties"}


def test_an_integer_beyond_32_bits_says_so():
    wide = [
        number
        for number in of_type("integer", document())
        if number.get("minimum", 0) < -(2**31) or number.get("maximum", 0) >= 2**31
    ]

    assert {number.get("format") for number in wide} == {"int64"}


def test_every_error_code_of_the_manual_is_in_the_document():
    errors = (ROOT / "docs/api.md").read_text("utf-8").partition("## Errors")[2]
    cells = " ".join(re.findall(r"^\| \d[^|]*\|([^|]*)\|", errors, re.MULTILINE))
    codes = set(re.findall(r"`[a-z_]+`", cells)) - {"`method_not_allowed`"}  # It is no route's.

    assert "`malformed_request`" in codes
    assert [code for code in codes if code not in str(document()["paths"])] == []


def test_a_route_for_the_operator_alone_says_so():
    scheme = document()["components"]["securitySchemes"]["operator_key"]
    paths = document()["paths"]

    assert (scheme["in"], scheme["name"]) == ("header", "Operator-Key")
    assert paths["/v1/users/{user}/keys"]["post"]["security"] == [{"operator_key": []}]
    assert {"operator_key": []} in paths["/v1/games"]["post"]["security"]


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
