"""The id that ties an answer to its lines in the log."""

import random
import re

_USABLE = re.compile(r"[\w.-]{1,64}", re.ASCII)


def request_id(given: str | None) -> str:
    """The caller's own X-Request-ID, if it is fit for a header and a log, or else a new one."""
    return given if given and _USABLE.fullmatch(given) else f"{random.getrandbits(64):016x}"
