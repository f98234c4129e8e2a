"""The body of an RFC 9457 problem. The HTTP server needs it too, before it may import the app."""

from http import HTTPStatus

MEDIA_TYPE = "application/problem+json"


def problem_body(status: int, code: str, detail: str, **members: object) -> dict[str, object]:
    standard = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    return standard | {"code": code, "detail": detail, **members}
