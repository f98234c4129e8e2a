"""One log format for every process: a JSON object a line, or plain words on a terminal."""

import json
import logging
import sys
import traceback
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

Context = Callable[[], Mapping[str, object]]


def configure_logging(role: str, context: Context = dict) -> None:
    """`context` gives the fields of whatever the process is doing, such as a request's id."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(role, context, as_json=not sys.stderr.isatty()))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)


class _Formatter(logging.Formatter):
    def __init__(self, role: str, context: Context, *, as_json: bool) -> None:
        super().__init__()
        self._role = role
        self._context = context
        self._as_json = as_json

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        """Where it happened, without its message, which could name a hidden card."""
        kind, _, trace = exc_info
        return "".join([*traceback.format_tb(trace), kind.__name__])

    def format(self, record: logging.LogRecord) -> str:
        fields = {**self._context(), **getattr(record, "fields", {})}
        moment = datetime.fromtimestamp(record.created, UTC)
        process, message = f"{self._role}[{record.process}]", super().format(record)
        if self._as_json:
            time = moment.isoformat(timespec="milliseconds")
            line = {"time": time, "level": record.levelname, "process": process, "message": message}
            return json.dumps(line | fields)
        words = [f"{moment.astimezone():%Y-%m-%d %H:%M:%S}", process, record.levelname, message]
        return " ".join([*words, *(f"{name}={value}" for name, value in fields.items())])
