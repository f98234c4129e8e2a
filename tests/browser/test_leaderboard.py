from playwright.sync_api import expect


def test_an_arena_is_run_from_the_page_and_rates_its_bots(ann, games):
    ann.open("/leaderboard")
    ann.page.get_by_label("First bot").select_option("easy")
    ann.page.get_by_label("Second bot").select_option("greedy")
    ann.page.get_by_label("20", exact=True).check()
    ann.press("Run the arena")

    ann.sees("20 of 20 games played.")
    [pairing] = games.call("GET", f"arenas/{ann.page.url.rpartition('/')[2]}")["pairings"]
    winner = pairing["stronger"]
    ann.sees(f"{winner} is stronger than" if winner else "It is too close to call between easy")
    row = ann.page.get_by_role("row", name="easy v greedy")
    expect(row).to_contain_text("{}\N{EN DASH}{}".format(*pairing["wins"]))
    expect(row.locator("strong")).to_have_text(f"{round(100 * pairing['win_rate']['value'])}%")

    ann.press("Leaderboard")
    bots = games.call("GET", "leaderboard")["bots"]
    expect(ann.page.get_by_role("region", name="Ratings").get_by_role("img")).to_have_count(
        len(bots)
    )
    rating = next(bot["rating"] for bot in bots if bot["name"] == "easy")
    bar = ann.page.get_by_role("row", name="easy").get_by_role("img")
    low, high = map(int, bar.get_attribute("aria-label").split(" to "))
    assert abs(low - rating["low"]) <= 0.5
    assert abs(high - rating["high"]) <= 0.5


def test_an_arena_is_cancelled_by_whoever_began_it(ann, games):
    ann.open("/leaderboard")
    ann.page.get_by_label("First bot").select_option("easy")
    ann.page.get_by_label("Second bot").select_option("easy")
    ann.press("Run the arena")
    expect(ann.page.get_by_role("alert")).to_have_text("Choose two different bots.")

    # A registered player that never moves keeps it running, at no cost.
    idle = games.call("POST", "players", json={"name": "idle-entrant"})["name"]
    body = {"entrants": [{"player": idle}, {"bot": "easy"}], "games": 20, "turn_seconds": 60}
    ann.page.route("**/v1/arenas", lambda route: route.continue_(post_data=body))
    ann.press("Run the arena")
    ann.sees("It is too early to call between idle-entrant and easy.")

    ann.page.reload()
    ann.press("Cancel the arena")
    ann.press("Cancel the arena")
    ann.sees("The rest were cancelled.")
    expect(ann.control("Cancel the arena")).to_have_count(0)
