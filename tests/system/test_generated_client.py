"""A client that a standard generator makes from openapi.yaml plays a whole game."""

import subprocess
import sys

from testbed.processes import ROOT, clean_environment

GAME = """
import sys

from generated import AuthenticatedClient, Client
from generated.api.events import get_events
from generated.api.games import create_game, get_game, make_move
from generated.api.records import export_record, import_record
from generated.models import NewGame, NewMove, NewSeat, NewSeatBot, Problem, RuleOptions

anyone = Client(sys.argv[1])
seats = [NewSeat(name="Ann"), NewSeat(bot=NewSeatBot.GREEDY)]
wanted = NewGame(seats=seats, rules=RuleOptions(stock_size=5), seed=1)
game = create_game.sync(client=anyone, body=wanted)
ann = AuthenticatedClient(sys.argv[1], token=game.tokens[0])

refusal = make_move.sync(game.id, client=ann, body=NewMove(move="pass", version=1))
assert isinstance(refusal, Problem) and refusal.code == "illegal_move", refusal

view = get_game.sync(game.id, client=ann)
while view.result is None:
    if view.legal_moves:
        move = NewMove(move=view.legal_moves[0], version=view.version)
        view = make_move.sync(game.id, client=ann, body=move)
    else:
        get_events.sync(game.id, client=ann, after=view.version, wait=30)
        view = get_game.sync(game.id, client=ann)

events = get_events.sync(game.id, client=ann).events
assert [event.version for event in events] == list(range(1, view.version + 1))
copy = import_record.sync(client=anyone, body=export_record.sync(game.id, client=anyone))
assert get_game.sync(copy.id, client=anyone).result == view.result
print(view.result.reason)
"""


def test_a_generated_client_plays_a_game_and_copies_its_record(service, tmp_path):
    (tmp_path / "config.yaml").write_text("post_hooks: []")  # They only format the code.
    generate = "openapi_python_client generate --meta none --fail-on-warning --config config.yaml"
    places = ["--path", ROOT / "openapi.yaml", "--output-path", "generated"]
    subprocess.run([sys.executable, "-m", *generate.split(), *places], cwd=tmp_path, check=True)

    reason = subprocess.check_output(
        [sys.executable, "-c", GAME, service.url],
        cwd=tmp_path,
        env=clean_environment({"no_proxy": "127.0.0.1"}),
        text=True,
    )

    assert reason == "stock_emptied\n"
