from django.shortcuts import get_object_or_404

from campaigns.clock import due
from campaigns.clock.actions import rewind
from campaigns.core.members import Member
from campaigns.log.entries import listed_for
from campaigns.log.journal import writing_as_gm
from play.clock import automatic
from play.clock.events import TimePassed
from play.clock.passing import move_clock
from play.clock.plans import Interval, plan_for
from play.clock.rewinding import bring_forward
from play.state.table import table_in
from rules.refusal import Clash


def pass_time(member: Member, interval: Interval, previewed: str, key: str = "") -> None:
    """Does exactly what the preview with that fingerprint showed, or nothing."""
    with writing_as_gm(member, key) as journal:
        plan = plan_for(table_in(journal), member, interval)
        if plan.fingerprint != previewed:
            raise Clash("Something has changed since that preview, so no time has passed. Check this one.", plan)
        journal.record(plan.body)
        for each in plan.per_character:
            automatic.apply(journal, each)
        move_clock(journal, interval.seconds)
        due.reach(journal, plan.now)


def undo(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        passage = get_object_or_404(listed_for(member), uid=uid, kind=TimePassed.kind)
        bring_forward(journal, passage, rewind(journal, passage).elapsed)
