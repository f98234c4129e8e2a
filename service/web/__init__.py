"""The HTTP API: Flask routes, marshmallow schemas, and the OpenAPI document made from both."""
