import io

import pytest

import freecell
from freecell import Board, BoardError, BoardWarning, read_boards

TEXT = freecell.deal(1).to_text()


def table(**options):
    file = io.StringIO()
    freecell.solve_many([1, 2], **options).to_csv(file)
    return io.StringIO(file.getvalue())


@pytest.mark.parametrize("title", ["Baker's Game #1", "Game: Baker's Game", "bakers game, deal 1"])
def test_a_title_that_names_a_relative(title):
    with pytest.raises(BoardError, match="line 1, .* 'Rules: bakers_game'"):
        Board.parse(f"{title}\n{TEXT}")
    assert Board.parse(f"{title}\n{TEXT}", rules="bakers_game").rules.name == "bakers_game"


@pytest.mark.parametrize("title", ["FreeCell #1", "My game", "For a fan of FreeCell", "# Fan"])
def test_other_titles_are_passed_over(title):
    assert Board.parse(f"{title}\n{TEXT}") == freecell.deal(1)


@pytest.mark.parametrize(
    ("options", "cause"), [({"rules": "seahaven"}, "of seahaven"), ({"scheme": "random"}, "random")]
)
def test_a_table_of_another_game(options, cause):
    with pytest.raises(BoardError, match=f"line 2 is a .*{cause}"):
        list(read_boards(table(**options)))
    assert next(read_boards(table(**options), **options)) == freecell.deal(1, **options)


def test_a_table_with_other_cells():
    with pytest.warns(BoardWarning, match="line 2 is a deal with 3 cells") as caught:
        assert list(read_boards(table(cells=3))) == [freecell.deal(1), freecell.deal(2)]
    assert len(caught) == 1
    pack = "deal,level,score,cells,format_version,grader_version\n2,easy,1,2,2,1\n"
    with pytest.raises(BoardError, match="2 cells: give the number"):
        list(read_boards(io.StringIO(pack)))
    assert list(read_boards(io.StringIO(pack), cells=2)) == [freecell.deal(2, cells=2)]
