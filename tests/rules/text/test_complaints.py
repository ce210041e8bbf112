from datetime import date
from typing import Annotated, Literal, get_args

import pytest
from django import forms
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core.core_schema import ErrorType

from foundation.web.forms import valid
from rules.refusal import Refusal
from rules.text.complaints import complaint


@pytest.mark.parametrize(
    ("kind", "value", "said"),
    [
        (Annotated[int, Field(ge=0)], -1, "This must be at least 0."),
        (Annotated[str, Field(max_length=1000)], "x" * 1001, "Keep it to 1,000 characters."),
        (Annotated[str, Field(min_length=8)], "x", "Write at least 8 characters."),
        (Annotated[date, Field(ge=date(2020, 1, 1))], "2019-01-01", "This is not a value that can go here."),
        (int, "many", "This must be a whole number."),
        (list[int], 3, "This must be a list."),
        (Literal["gm", "blind"], "all", "This must be 'gm' or 'blind'."),
    ],
)
def test_a_fault_is_told_in_plain_words(kind, value, said):
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(kind).validate_python(value)
    assert complaint(raised.value.errors()[0]) == said


def test_no_kind_of_fault_falls_back_on_the_validators_words():
    for kind in get_args(ErrorType):
        assert "Input should" not in complaint({"type": kind, "msg": "Input should", "ctx": {"min_length": 1}})


class Order(forms.Form):
    count = forms.IntegerField(max_value=1000, required=False)
    size = forms.ChoiceField(choices=[("s", "Small")], required=False)
    look = forms.ChoiceField(choices=[("a", "A")], required=False, error_messages={"invalid_choice": "Choose a look."})


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({"count": "1001"}, "This must be at most 1,000."),
        ({"size": "xl"}, "That is not on offer. Choose one of the options."),
        ({"look": "b"}, "Choose a look."),
    ],
)
def test_a_form_complains_alike_when_it_is_sent_and_when_it_is_drawn(sent, said):
    with pytest.raises(Refusal) as raised:
        valid(Order(sent))
    assert raised.value.message == said
    assert f"<li>{said}</li>" in str(Order(sent))
