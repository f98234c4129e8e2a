"""The indexes that list an arena."""

from domain.arena.state import Arena
from service.store.projections.due import LOST_AFTER_MS

ARENAS_DUE = "arenas:due"
ARENAS_PUBLIC = "arenas:public"


def indexes(arena: Arena) -> dict[str, int]:
    """An arena that is over stays due until a worker has counted its last games."""
    waiting_since = min(arena.in_play.values(), default=arena.updated_at)
    scores = {ARENAS_DUE: waiting_since + LOST_AFTER_MS}
    if arena.setup.public:
        scores[ARENAS_PUBLIC] = arena.created_at
    return scores
