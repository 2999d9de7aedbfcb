"""Lists and tables of deals: each row is read, or the file is refused."""

import io

import pytest

from freecell import BoardError, read_deals


def read(written):
    return [deal.number for deal in read_deals(io.StringIO(written))]


@pytest.mark.parametrize(
    "written",
    [
        ",deal\n0,321\n1,654\n2,987",
        '"","deal","won"\n"1",321,TRUE\n"2",654,TRUE\n"3",987,FALSE',
        "#;Game No.;2nd try\n1;321;90\n2;654;91\n3;987;92",
        '"Family, given",Deal ID\n"Doe, J",321\n"a\nb",654\n#DIV/0!,987',
        "Game #\tDeal #\n1\t321\n2\t654\n3\t987",
        "Game,Number\nFreeCell,321\nFreeCell,654\nFreeCell,987",
        "Game,FreeCell\n\nwho,deal,2023\nA,321,1\n# a remark\nB,654,2\nwho,deal,2023\n# C,987,3",
        "| deal | level |\n|---|---|\n| 321 | easy |\n| 654 | easy |\n| 987 | hard |",
        "deal,layout\n321,AS KD 3C\n654,2H 9C TD\n987,",
        "deal,score\n321.0,1.5\n654.00,2\n987.0,",
        "321.0\n654.0\n987.0",
        "3.210000000000000000e+02\n6.540000000000000000e+02\n9.870000000000000000e+02",
        "[321,654,987]",
        "[\n 321,\n 654,\n 987\n]",
        '"321","654","987"',
        "321;654;987;;",
        "321, 654, 987",
        "Saved 2024-01-02 10:30\n321\n654\n987",
    ],
)
def test_the_deals_are_found(written):
    assert read(written) == [321, 654, 987]


@pytest.mark.parametrize(
    ("written", "deals"),
    [
        ("11,982", [11982]),
        ("1,000,000", [1000000]),
        ("#146,692", [146692]),
        ('"146,692"', [146692]),
        ("deal\n146,692", [146692]),
        ("617\n146,692", [617, 146692]),
        ("11,982\n146,692", [11982, 146692]),
        ("5,66,77\n321,654,987", [5, 66, 77, 321, 654, 987]),
        ("2 very hard deals\n5\n9", [5, 9]),
        ("Results 2024\n11.982\n9", [11982, 9]),
    ],
)
def test_commas_that_the_file_explains(written, deals):
    assert read(written) == deals


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("321,654,987", "line 1: .* deal 321654987 or the deals 321 and 654 and 987"),
        ("321,654\n123,456\n234,567", "deal 321654 or the deals 321 and 654"),
        ("321,654", "deal 321654 or the deals 321 and 654"),
        ("hard 321\n654", "line 1: 'hard 321' is not a deal number"),
        ("3210\t87\n654\t95", "no column named 'deal'"),
        ("Results [draft]\n3210\t87\n654\t95", "no column named 'deal'"),
        ("3210 87\n11982\n654 95", "no column named 'deal'"),
        ("3210;87;5\n654;95;6", "no column named 'deal'"),
        ('"","x"\n"1",321', "line 2 starts a table with no column named 'deal'"),
        ("game,seed\n1,321\n2,654", "both 'game' and 'seed'"),
        ("deal,seed\n1,321\n2,654", "both 'deal' and 'seed'"),
        ("number,ms\n1,321\n2,654", "both 'number' and 'ms'"),
        ("1,321\n2,654", "no column named 'deal'"),
        ("id,moves\n321,98\n654,99", "line 2 starts a table with no column named 'deal'"),
        ("deal moves\n3210 98\n6540 99", "no column named 'deal'"),
        ("Number,Game\n1,321\n2,654", "both 'Number' and 'Game'"),
        ("deal,level\n11,982,hard", "line 2: 3 fields, but the header has 2"),
        ("deal,level\n5,easy\n,hard", "line 3: the deal is missing"),
        ("deal,level\n5,easy\n#N/A,hard", "line 3: '#N/A' is not a deal number"),
        ("#VALUE!\n5", "line 1: '#VALUE!' is not a deal number"),
        ("5\n#N/A\n6", "line 2: '#N/A' is not a deal number"),
        ("321 easy\n654", "line 1: '321 easy' is not a deal number"),
        ("Game 321: lost\n654", "line 1: 'Game 321: lost' is not a deal number"),
        ("321\t112\n654\t105", "could be one deal number or several"),
        ("Deal No  Moves\n5  112\n7  105", "could be one deal number or several"),
        ('deal,note\n5,"oops\n12,b\n13,"c"', "line 2: this is not valid CSV"),
        ("321.000", "'321.000' is not a deal number"),
        ("5\n1.2e+09", "is not a deal number"),
    ],
)
def test_a_doubtful_row_is_refused(written, message):
    with pytest.raises(BoardError, match=message):
        read(written)
