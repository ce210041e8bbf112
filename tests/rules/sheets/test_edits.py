import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.refusal import Clash, Refusal
from rules.sheets import Item, Sheet
from rules.sheets.edits import Edit, Gone, apply, diff

items = st.builds(
    Item,
    id=st.sampled_from("abcde"),
    name=st.sampled_from(["Rifle", "Rope"]),
    quantity=st.integers(0, 3),
    charges=st.none() | st.integers(0, 3),
)
gear = st.lists(items, max_size=5, unique_by=lambda item: item.id) | st.lists(items, max_size=3)
sheets = st.builds(Sheet, money=st.integers(-5, 5), gear=gear)


def armed(money=0, **facts):
    return Sheet(money=money, gear=[Item(id="rifle", name="Rifle", **facts)])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(sheets, sheets)
def test_stored_edits_lead_from_one_sheet_to_any_other_and_back(before, after):
    made = [Edit.model_validate_json(edit.model_dump_json()) for edit in diff(before, after)]
    assert apply(before, made) == after
    assert apply(after, [edit.reversed() for edit in reversed(made)]) == before


def test_an_edit_names_an_entry_by_id_and_labels_it_by_name():
    [edit] = diff(armed(), armed(note="Jams"))
    assert (edit.path, edit.label, edit.under("sheet").path) == (
        "gear.rifle.note",
        "Gear › Rifle › Note",
        "sheet.gear.rifle.note",
    )


def test_edits_to_different_fields_merge():
    assert apply(armed(equipped=True), diff(armed(), armed(note="Jams"))) == armed(equipped=True, note="Jams")


def test_edits_to_one_field_clash_unless_they_agree():
    made = diff(armed(), armed(note="Jams"))
    assert apply(armed(note="Jams"), made) == armed(note="Jams")
    with pytest.raises(Clash) as clash:
        apply(armed(note="Bent"), made)
    assert clash.value.current == "Bent"


def test_counters_add_up_even_when_optional():
    spent = diff(armed(money=10, charges=30), armed(money=7, charges=25))
    assert apply(armed(money=100, charges=20), spent) == armed(money=97, charges=15)


def test_a_counter_cannot_be_spent_below_its_floor():
    with pytest.raises(Refusal, match=r"That would take .* below 0"):
        apply(armed(charges=2), diff(armed(charges=30), armed(charges=25)))


def test_an_edit_to_a_removed_entry_says_that_it_is_gone():
    with pytest.raises(Gone):
        apply(Sheet(), diff(armed(), armed(note="Jams")))
