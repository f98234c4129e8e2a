"""A place in a game's history, the keys that move it, and what is shown there."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from skipbo.terminal.histories import History
from skipbo.terminal.narration import narrate, seat_names
from skipbo.terminal.table import draw_table

_HELP = "left/right move   up/down turn   home/end   s or 0-5 seat   q quit"
_LEAST_STORY_LINES = 3


class Stepper:
    def __init__(self, history: History, viewer: int | None) -> None:
        self.viewer = viewer
        self.version = 1
        self._history = history
        events = history.events(viewer)
        self.last_version = len(events)
        self._names = seat_names(history.view(self.last_version, viewer))
        self._turn_starts = [
            event["version"]
            for event in events
            if any(effect["type"] == "turn_began" for effect in event["effects"])
        ]

    def press(self, key: str) -> None:
        version, viewers = self.version, self._history.viewers
        match key:
            case "right" | "l" | " ":
                self.version = min(version + 1, self.last_version)
            case "left" | "h":
                self.version = max(version - 1, 1)
            case "down" | "j":
                later = (start for start in self._turn_starts if start > version)
                self.version = min(later, default=self.last_version)
            case "up" | "k":
                self.version = max((s for s in self._turn_starts if s < version), default=1)
            case "home" | "g":
                self.version = 1
            case "end" | "G":
                self.version = self.last_version
            case "s" | "\t":
                self.viewer = viewers[(viewers.index(self.viewer) + 1) % len(viewers)]
            case _ if key.isdecimal() and int(key) in viewers:
                self.viewer = int(key)

    def screen(self, console: Console) -> Text:
        """The table, and as much of the story so far as fits under it."""
        view = self._history.view(self.version, self.viewer)
        for compact in (False, True):
            lines = [self._heading(), Text(), *draw_table(view, compact=compact), Text()]
            if (room := console.height - len(lines) - 1) >= _LEAST_STORY_LINES:
                break
        room = max(room, 1)
        story = [Text(line, "dim") for line in self._story()[-room:]]
        story[-1].style = "bold"
        wrapped = [part for line in story for part in line.wrap(console, console.width)]
        lines += [*wrapped, *[Text()] * (room - len(wrapped))][-room:]
        screen = Text("\n", no_wrap=True, overflow="ellipsis")
        return screen.join([*lines[: console.height - 1], Text(_HELP, "dim")])

    def transcript(self) -> Iterator[str]:
        """Plain lines: the story up to here, and the table that it leads to."""
        yield from (self._heading().plain, "", *self._story(), "")
        for line in draw_table(self._history.view(self.version, self.viewer)):
            yield line.plain.rstrip()

    def _heading(self) -> Text:
        viewer = "a spectator" if self.viewer is None else self._names[self.viewer]
        return Text.assemble(
            (f"Version {self.version} of {self.last_version}", "bold"), f", as {viewer} sees it"
        )

    def _story(self) -> list[str]:
        lines = narrate(self._history.events(self.viewer)[: self.version], self._names)
        return [f"{version:>4}  {line}" for version, line in enumerate(lines, 1)]
