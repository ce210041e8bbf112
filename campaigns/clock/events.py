from campaigns.log.events import EventBody


class ClockSet(EventBody, frozen=True):
    kind = "clock_set"
    template = "log/clock_set.jinja"

    moment: str
    new_calendar: bool = False

    def words(self) -> str:
        return (
            f"The calendar is changed. It is {self.moment}."
            if self.new_calendar
            else f"The clock is set to {self.moment}."
        )
