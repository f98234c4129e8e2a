"""Print the OpenAPI document: `python -m service.web > openapi.yaml`."""

from service.settings import Settings
from service.web.app import create_app
from service.web.openapi import as_yaml, describe

if __name__ == "__main__":
    print(as_yaml(describe(create_app(Settings(redis_url="redis://localhost")))), end="")
