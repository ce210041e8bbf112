from campaigns.clock.models import Clock
from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import writing_as_gm
from rules.clock import Moment


def set_face(member: Member, moment: Moment, key: str = "") -> None:
    """Sets the date and time that the clock shows, without letting any game time pass."""
    with writing_as_gm(member, key) as journal:
        if journal.campaign.moment == moment:
            return
        with journal.editing(Clock.of(journal)) as reading:
            reading.start, reading.dated = moment.seconds - reading.elapsed, moment.dated
        journal.record(Notice(text=f"The clock is set to {moment}.", icon="clock"))
