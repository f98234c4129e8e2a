"""What can be asked of a registered player."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Register:
    name: str
    key_hash: str


@dataclass(frozen=True, slots=True)
class ReplaceKey:
    old_hash: str
    new_hash: str


PlayerCommand = Register | ReplaceKey
