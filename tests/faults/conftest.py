from tests.support.api import api, clock

__all__ = ["api", "clock"]
