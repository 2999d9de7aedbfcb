"""Both tables take any pack: another game and scheme, own layouts and tiers, and a calendar."""

import datetime

import pytest
from starlette.staticfiles import StaticFiles

from freecell import deal
from freecell.web import create_app
from tests.web.packs import CALENDAR, LAYOUTS, WILD, site_with
from tests.web.player import TODAY, Site
from tests.web.servers import serving


@pytest.fixture(scope="module", params=["served", "static"])
def site(request, tmp_path_factory):
    """The calendar's table, and beside it `../layouts/`."""

    def app(pack):
        if request.param == "served":
            return create_app(deals=pack)
        built, folder = request.getfixturevalue("javascript"), tmp_path_factory.mktemp("site")
        return StaticFiles(directory=site_with(pack, built, folder), html=True)

    with serving({"/calendar": app(CALENDAR), "/layouts": app(LAYOUTS)}) as address:
        yield Site(address, "/calendar/")


def test_a_tier_stays_text_and_its_deal_keeps_its_whole_number(sit):
    player, wild = sit(""), CALENDAR.pick(WILD)
    assert (player.text("#game"), player.text("#level")) == ("Seahaven", "calm")
    player.press("New game", WILD)
    link = {"deal": str(wild.number), "scheme": "random", "rules": "seahaven", "level": WILD}
    assert player.link == link and player.text("#deal") == f"Random deal {wild.number}"
    player.follow_hint()
    assert player.rest().reload().seen("seahaven") == wild.board.play(wild.solution.split()[0])
    assert (player.text("#level"), player.text("#par")) == (WILD, str(wild.par))
    player.press("Statistics")
    assert player.text("#stat-rows th") == f"Seahaven, {WILD}"


def test_the_daily_challenge_follows_the_calendar_in_its_own_game(sit):
    player = sit("?deal=1")
    assert player.board == deal(1)
    player.press("New game")
    assert player.text("#daily-date") == "Seahaven, March 14"
    player.press("Daily challenge")
    today = CALENDAR.daily(TODAY).board
    assert player.seen("seahaven") == today
    later = TODAY + datetime.timedelta(days=2)
    assert str(later) in player.visit(f"?daily={later}").text()
    assert player.seen("seahaven") == today


def test_a_makers_own_layout_keeps_its_level_and_par_in_its_link(sit):
    player = sit("../layouts/?level=Calm")
    graded = LAYOUTS.get(player.seen("7x4"))
    player.page.evaluate("localStorage.clear()")
    assert player.reload().seen("7x4") == graded.board and player.text() == ""
    assert (player.text("#level"), player.text("#par")) == ("calm", str(graded.par))
