"""Games and bots in memory, with no server: `skipbo.Table` and `skipbo.bot`."""

from skipbo.table.bots import bot
from skipbo.table.table import Table

__all__ = ["Table", "bot"]
