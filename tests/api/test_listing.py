"""Finding games, and the feed of results."""

from urllib.parse import quote

import pytest

from tests.support.deals import SPRING, SPRING_SCRIPT, play_script


def ids(api, query):
    return [game["id"] for game in api.get(f"/v1/games?{query}").ok()["items"]]


def test_pages_give_each_game_once_newest_first_while_more_are_made(api):
    seats = [{"player": "pager"}, {"player": "pager"}]
    made = [api.new_game("wuzifei", seats=seats).id for _ in range(5)]
    found, cursor = [], ""
    while cursor is not None:
        page = api.get(f"/v1/games?player=pager&limit=2&cursor={cursor}").ok()
        found, cursor = found + [game["id"] for game in page["items"]], page["next_cursor"]
        api.new_game("wuzifei", seats=seats)
    assert found == made[::-1]


def test_filters_combine_and_take_names_as_text(api):
    name = "张三' OR 1=1 --%_"
    cards = api.new_game(seats=[{"player": name}, {}, {}], reference="r/1 &")
    board = api.new_game("wuzifei", seats=[None, {"player": name}])
    board.post("/abort").ok()
    mine = f"player={quote(name)}"
    assert ids(api, mine) == [board.id, cards.id]
    assert ids(api, f"{mine}&game=DouDizhu") == ids(api, "reference=r%2F1+%26") == [cards.id]
    assert ids(api, f"{mine}&status=aborted") == [board.id]
    assert ids(api, "reference=r%2F1+%26&status=aborted") == []
    assert ids(api, "game=wuzifei&status=aborted")[0] == board.id
    assert ids(api, "player=%25") == []
    assert ids(
        api, f"{mine}&created_after=2001-01-01&created_before=2999-01-01T00:00:00+08:00"
    ) == [
        board.id,
        cards.id,
    ]
    assert ids(api, f"{mine}&created_before={cards.created['created_at']}") == []
    assert cards.id in ids(api, f"{mine}&created_after={cards.created['created_at']}")


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("cursor=abc", "bad_cursor"),
        ("cursor=" + "9" * 30, "bad_cursor"),
        ("limit=0", "out_of_range"),
        ("limit=2.5", "wrong_type"),
        ("status=over", "unknown_value"),
        ("player=%00", "bad_character"),
        ("created_after=01/02/2026", "bad_time"),
        ("created_after=0001-01-01T00:00:00%2B08:00", "bad_time"),
        ("playr=x", "unknown_field"),
    ],
)
def test_a_bad_query_names_its_parameter(api, query, code):
    (error,) = api.get(f"/v1/games?{query}").json["errors"]
    assert (error["pointer"], error["code"]) == ("/" + query.partition("=")[0], code)


def test_results_come_in_the_order_of_ending_and_the_cursor_resumes(fresh_api):
    def after(cursor):
        return fresh_api.get(f"/v1/results?limit=1&cursor={cursor}").ok()

    first, second = fresh_api.new_game(deal=SPRING), fresh_api.new_game(deal=SPRING)
    empty = after("")
    assert (empty["items"], empty["has_more"]) == ([], False)
    play_script(second, SPRING_SCRIPT)
    first.post("/abort").ok()
    page = after(empty["next_cursor"])
    assert [(game["id"], game["result"]["scores"]) for game in page["items"]] == [
        (second.id, [48, -24, -24])
    ]
    assert page["has_more"]
    page = after(page["next_cursor"])
    assert [(game["id"], game["result"]) for game in page["items"]] == [(first.id, None)]
    assert after(page["next_cursor"]) == {**page, "items": []}
