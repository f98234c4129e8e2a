from tests.support.api import api, other_api

__all__ = ["api", "other_api"]
