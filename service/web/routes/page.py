"""The card table in the browser: static files that use only the public API."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory
from werkzeug.exceptions import NotFound

blueprint = Blueprint("page", __name__)

_FILES = Path(__file__).parents[1] / "page"
# Not left to `mimetypes`, which follows the host's settings: a browser refuses a mistyped module.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # The browser itself then refuses to turn any string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    # Checked on every load, so that modules of two releases never meet.
    "Cache-Control": "no-cache",
}


@blueprint.get("/")
def get_page() -> Response:
    return get_file("index.html")


@blueprint.get("/page/<path:name>")
def get_file(name: str) -> Response:
    media_type = _MEDIA_TYPES.get(Path(name).suffix)
    if media_type is None:
        raise NotFound
    response = send_from_directory(_FILES, name, mimetype=media_type)
    response.headers.update(_HEADERS)
    return response
