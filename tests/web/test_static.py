"""What only the static site does: it needs no server, and shares its saved games with one."""

from starlette.staticfiles import StaticFiles

from freecell.deals import deal
from tests.web.player import Player, Site, new_browser
from tests.web.servers import serving


def test_the_static_site_opens_and_gives_hints_after_its_host_is_gone(chromium, javascript):
    with new_browser(chromium, reduced_motion="reduce") as context:
        with serving({"/site": StaticFiles(directory=javascript, html=True)}) as address:
            player = Player(context.new_page(), Site(address, "/site/")).visit()
            player.go_offline()
        player.visit("?deal=617").follow_hint()
        assert player.text("#moves") == "1" and player.board != deal(617)
        assert player.page.evaluate("document.querySelector('.card use').getBBox().width") > 0
        player.press("New game")
        assert "paste" not in player.text("#enter")
        player.press("Enter a position")
        assert player.page.is_hidden("#paste")


def test_a_game_saved_by_the_static_or_the_served_site_opens_in_the_other(chromium, served, static):
    with new_browser(chromium, reduced_motion="reduce") as context:
        first, second = (Player(context.new_page(), site) for site in (served, static))
        first.visit("?deal=2&rules=bakers_game&cells=6")
        second.visit()
        for saver, opener in [(first, second), (second, first)]:
            saver.follow_hint()
            saver.follow_hint()
            saver.press("Undo")
            opener.open_file(saver.save())
            for player in (saver, opener):
                player.press("Redo")
            assert opener.seen("bakers_game cells=6") == saver.seen("bakers_game cells=6")
            assert (opener.link, opener.text("#moves")) == (saver.link, saver.text("#moves"))
        assert first.text("#moves") == "4"
