"""The refusals that come from the service rather than from the rules."""

from domain.refusals import RefusalError


class UnauthorizedError(RefusalError):
    """A token is missing where one is needed, or belongs to something else."""


class OperatorKeyRequiredError(UnauthorizedError):
    """This server lets only its operators do this."""


class RateLimitedError(RefusalError):
    """The client is past one of its limits."""

    def __init__(self, message: str, retry_seconds: int) -> None:
        super().__init__(message)
        self.retry_seconds = retry_seconds


class ForbiddenError(RefusalError):
    """The caller is known, but may not do this."""


class NotFoundError(RefusalError):
    """There is no such thing."""


class VersionConflictError(RefusalError):
    """The command was meant for another version of the game."""

    def __init__(self, expected: int, current: int) -> None:
        super().__init__(f"The game is at version {current}, not {expected}. Look at it again.")
        self.current = current


class IdempotencyKeyReusedError(RefusalError):
    """The key was first sent with another request."""


class NameTakenError(RefusalError):
    """Another player is registered under this name."""


class BotsUnavailableError(RefusalError):
    """No worker is free to answer in time."""


class UnreadableStreamError(Exception):
    """A stored stream is damaged, or was written by a newer release."""
