from tests.support.api import api, clock, other_api, worker

__all__ = ["api", "clock", "other_api", "worker"]
