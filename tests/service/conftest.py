from tests.support.api import api, clock, other_api, worker
from tests.support.users import keyed

__all__ = ["api", "clock", "keyed", "other_api", "worker"]
