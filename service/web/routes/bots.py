"""The built-in bots."""

from flask import Blueprint, Response

from service.bots import BOTS
from service.web.exchange import reply
from service.web.operations import Operation
from service.web.schemas.service import BotList

blueprint = Blueprint("bots", __name__, url_prefix="/v1/bots")


@blueprint.get("")
@Operation({200: BotList})
def list_bots() -> Response:
    """List the built-in bots."""
    return reply({"bots": [{"name": name, **bot._asdict()} for name, bot in BOTS.items()]})
