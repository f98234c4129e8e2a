"""Print the OpenAPI document: `python -m service.web > openapi.yaml`."""

from service.web.app import bare_app
from service.web.openapi import as_yaml, describe

if __name__ == "__main__":
    print(as_yaml(describe(bare_app())), end="")
