import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.grids.spreadsheets import MOST_BYTES, MOST_LINES, decoded, read_lines, write_csv
from rules.refusal import Refusal
from rules.text.words import tidy


def cells(text):
    return [[cell for cell in line.cells if cell] for line in read_lines(text)]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Price\n"Rope, long","1,000"\nLamp,5',
        "Name;Price\r\nRope, long;1,000\r\nLamp;5\r\n",
        "Name\tPrice\rRope, long\t1,000\rLamp\t5",
        "```markdown\n| Name | Price |\n|---|--:|\n| Rope, long | 1,000 |\n| Lamp | 5 |\n```",
        '\ufeff Name , Price \n\n,\n "Rope,\u00a0 long" , "1,000"\n  \nLamp,5,,\n',
        "Name         Price\nRope, long   1,000\nLamp         5",
    ],
)
def test_separators_line_ends_empty_rows_and_stray_spaces_make_no_difference(text):
    assert cells(text) == [["Name", "Price"], ["Rope, long", "1,000"], ["Lamp", "5"]]


def test_lines_keep_the_numbers_that_they_have_in_the_text():
    assert [line.number for line in read_lines('a,b\n\n"c\nd",e\nf,g')] == [1, 3, 5]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('a,b\nc,d\ne,"f\ng,h', "Line 3 opens a quotation mark"),
        ("a\0b", "not plain text"),
        ("a" * (MOST_BYTES + 1), "the limit is 1 MB"),
        ("\n" * (MOST_LINES + 1), "more than 20,000 lines"),
        ("a" * 200_000, "far too long"),
    ],
    ids=range(5),
)
def test_text_that_cannot_be_split_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_lines(text)


def test_a_file_in_another_encoding_is_refused_with_the_cure():
    with pytest.raises(Refusal, match="CSV UTF-8"):
        decoded("Épée".encode("cp1252"))


def test_a_negative_number_stays_a_number_and_a_formula_becomes_text():
    assert decoded(write_csv([["-5", "=1+1", "@home"]])) == "-5,'=1+1,'@home\r\n"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("=+-@';,\"| a1é", max_size=8).map(tidy))
def test_any_text_reads_back_the_same_and_is_never_a_formula(text):
    written = decoded(write_csv([["One", "Two", "Three"], ["x", text, "y"]]))
    assert read_lines(written)[1].cells == ("x", text, "y")
    for separator in ",;":
        opened = [cell for row in csv.reader(io.StringIO(written), delimiter=separator) for cell in row]
        assert not any(re.match(r"[=+@]|-(?!\d+$)", cell) for cell in opened)
