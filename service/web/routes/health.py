"""Whether the service can do its work."""

from flask import Blueprint, Response

from service.web.exchange import backend, reply
from service.web.operations import Operation
from service.web.schemas.service import Health

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@Operation({200: Health})
def check_health() -> Response:
    """Check that Redis answers."""
    backend().redis.ping()
    return reply({"status": "ok"})
