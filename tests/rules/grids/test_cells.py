import pytest

from rules.grids.cells import CellType, Coins, Fractional, Named, Several, Whole, YesNo
from rules.grids.ranges import read_range, write_range
from rules.money import Currency
from rules.refusal import Refusal

SKILLS = Named(
    [("guns", "Weapons, Small Arms"), ("law", "Law"), ("c", "C"), ("cpp", "C++"), ("law-2", "Law")], "Skills"
)


@pytest.mark.parametrize(
    ("typed", "ends"),
    {
        "4": (4, 4),
        "4.0": (4, 4),
        "2-5": (2, 5),
        "'2 - 5": (2, 5),
        "01–05": (1, 5),
        "２－５": (2, 5),
        "2 TO 5": (2, 5),
        "00": (100, 100),
        "96-00": (96, 100),
        "00-05": (0, 5),
        "7+": (7, 999),
        "≥7": (7, 999),
        ">7": (8, 999),
        "1 or less": (-999, 1),
        "3-": (-999, 3),
        "-20--11": (-20, -11),
        "-5-5": (-5, 5),
        "−20 to −11": (-20, -11),
    }.items(),
)
def test_ranges_are_read_as_people_type_them_and_read_back(typed, ends):
    assert read_range(typed) == ends
    assert read_range(write_range(*ends)) == ends


@pytest.mark.parametrize(
    "typed", ["5-Feb", "Feb-05", "05. Mai", "2/5", "02/05/2026", "2026-02-05", "2026-02-05 00:00:00", "5.2.26", "46058"]
)
def test_a_range_that_became_a_date_is_named_as_one(typed):
    with pytest.raises(Refusal, match="is a date: a spreadsheet"):
        read_range(typed)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        *((Whole(), typed, 1000) for typed in ("1000", "1,000", "1 000", "1\u202f000", "+1000", "1000.00")),
        (Whole(), "−3", -3),
        (Whole(), "7+", 7),
        (Fractional(), "0,5", 0.5),
        (Fractional(), "1,000", 1000),
        (Coins(Currency("credits", "Cr{}")), "cr 1,500", 1500),
        (YesNo(), "TRUE", True),
        (YesNo(), "n", False),
        (SKILLS, "weapons small arms", "guns"),
        (SKILLS, "c++", "cpp"),
        (SKILLS, "LAW", "law"),
        (SKILLS, "Law [law-2]", "law-2"),
        (Several(SKILLS), "Law, Weapons, Small Arms,C", ("law", "guns", "c")),
        (Several(SKILLS), "Law;\nC++;", ("law", "cpp")),
        (Several(CellType()), "Cook, Clerk", ("Cook", "Clerk")),
        (Several(CellType()), "Clerk, junior;", ("Clerk, junior",)),
    ],
)
def test_a_cell_is_read_as_people_type_it_and_reads_back(kind, typed, value):
    assert kind.read(typed) == value
    assert kind.read(kind.write(value)) == value


@pytest.mark.parametrize(
    ("kind", "typed", "reason"),
    [
        (Whole(), "1.000", "could mark thousands or a fraction"),
        (Whole(), "1.23E+11", "may have rounded"),
        (Whole(), "1,5", "not a whole number"),
        (Whole(), "9" * 5000, "not a whole number"),
        (Fractional(), "nan", "not a number"),
        (YesNo(), "maybe", "neither Yes nor No"),
        (SKILLS, "C#", "“C#” is not in Skills"),
        (Several(SKILLS), "Law; Cookery", "“Cookery” is not in Skills"),
        (CellType(), "a\x07b", "unprintable"),
    ],
    ids=range(9),
)
def test_a_doubtful_cell_is_refused_and_never_guessed(kind, typed, reason):
    with pytest.raises(Refusal, match=reason):
        kind.read(typed)
