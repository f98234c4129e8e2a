"""One log format for every process: a JSON object a line, or plain words on a terminal."""

import json
import logging
import sys
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

Context = Callable[[], Mapping[str, object]]


def configure_logging(role: str, context: Context = dict) -> None:
    """`context` gives the fields of whatever the process is doing, such as a request's id."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(role, context, as_json=not sys.stderr.isatty()))
    logging.basicConfig(level=logging.INFO, handlers=[handler])


class _Formatter(logging.Formatter):
    def __init__(self, role: str, context: Context, *, as_json: bool) -> None:
        super().__init__()
        self._role = role
        self._context = context
        self._as_json = as_json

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
