from typing import Any

from django import forms

from foundation.web.forms import LineField
from rules.calendars.reading import LONGEST_DATE
from rules.clock import Moment

STAY, MOVE = "stay", "move"


class GameDateField(LineField):
    """Drawn by `calendar/date_field.html`. The action reads it, by the calendar that is in use under the lock."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_DATE, error_messages={"required": "Say which date it is."}, **options)


class GameTimeField(forms.TimeField):
    input_formats = ["%H:%M", "%H:%M:%S", "%H.%M", "%H%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"]
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")

    def clean(self, value: Any) -> Any:
        hour = super().clean(value)
        return hour and hour.replace(second=0)


class MomentForm(forms.Form):
    date = GameDateField()
    time = GameTimeField()
    others = forms.ChoiceField(
        label="Events and past sessions",
        choices=[(STAY, "Keep their dates"), (MOVE, "Move by as many days as today does")],
        widget=forms.RadioSelect,
        required=False,
    )

    @classmethod
    def showing(cls, moment: Moment) -> "MomentForm":
        return cls(initial={"date": moment.date, "time": moment.time, "others": STAY}, auto_id="clock-%s")
