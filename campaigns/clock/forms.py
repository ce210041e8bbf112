from typing import Any

from django import forms

from rules.clock import Moment

LAST_DAY = 1_000_000
COUNT, CALENDAR = "count", "calendar"


class MomentForm(forms.Form):
    reckoning = forms.ChoiceField(choices=[(COUNT, "Count the days"), (CALENDAR, "Use a calendar")])
    day = forms.IntegerField(min_value=1, max_value=LAST_DAY, required=False)
    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d", "%d %B %Y", "%d %b %Y"],
        widget=forms.DateInput({"type": "date", "max": "9999-12-31"}),
    )
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, format="%H:%M"))

    @classmethod
    def showing(cls, moment: Moment) -> "MomentForm":
        day = {"reckoning": CALENDAR, "date": moment.date.isoformat(), "day": 1} if moment.date else {}
        initial = {"reckoning": COUNT, "day": max(moment.day, 1), "time": moment.time} | day
        return cls(initial=initial, auto_id="clock-%s")

    def clean(self) -> dict[str, Any]:
        entered = self.cleaned_data
        dated = entered.get("reckoning") == CALENDAR
        used, unused = ("date", "day") if dated else ("day", "date")
        self.errors.pop(unused, None)
        if used not in self.errors and not entered.get(used):
            self.add_error(used, f"Say which {used} it is.")
        if self.errors:
            return entered
        day = entered["date"].toordinal() if dated else entered["day"]
        return entered | {"moment": Moment(day, entered["time"].replace(second=0, microsecond=0), dated)}
