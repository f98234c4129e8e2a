"""A registered player's state is the replay of its events."""

from domain.player.events import PlayerEvent
from domain.player.state import RegisteredPlayer


def evolve(player: RegisteredPlayer | None, event: PlayerEvent) -> RegisteredPlayer:
    first_key_hash = player.first_key_hash if player else event.key_hash
    return RegisteredPlayer(event.version, event.name, event.key_hash, first_key_hash)
