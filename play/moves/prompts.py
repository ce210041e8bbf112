"""Waiting moves, as each member may see them."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet

from campaigns.log.models import Audience
from campaigns.members.models import Member
from play.moves.lines import Line, for_players, lines_of
from play.moves.models import Run
from play.moves.progress import replayed
from play.moves.setups import Setup, Snapshot
from play.moves.waiting import may_answer, may_see
from rules.dice import whole_percent
from rules.procedures import Prompt, Record, Roll
from rules.refusal import Refusal


@dataclass(frozen=True)
class Waiting:
    uid: str
    name: str  # of the character who must answer, or the one acting
    audience: Audience
    asked: bool
    real_dice: bool
    may_answer: bool
    someone_elses: bool  # a GM may answer for a player who is away
    may_cancel: bool
    prompt: Prompt[Any] | None = None
    lines: tuple[Line, ...] = ()  # what has happened so far
    problem: str = ""  # why it can no longer go on

    @property
    def chance(self) -> str:
        return (
            whole_percent(self.prompt.chance)
            if isinstance(self.prompt, Roll) and self.prompt.chance is not None
            else ""
        )


def waiting_runs(member: Member) -> QuerySet[Run]:
    return member.campaign.run_set.select_related("actor", "waits_on")


def setup_of(run: Run) -> Setup:
    """A request may wait for a week, so it takes the sheet as it stands when the first die falls."""
    setup = Setup.model_validate(run.setup)
    if setup.asked and not run.record["throws"]:
        run.actor.campaign = run.campaign  # Its sheet needs the rulebook, which the run already has.
        actor = Snapshot.of(run.actor).model_copy(update={"concealed": setup.actor.concealed})
        return setup.model_copy(update={"actor": actor})
    return setup


def may_cancel(member: Member, run: Run) -> bool:
    # Once dice have fallen, a player could cancel in order to throw them again.
    harmless = not run.record["throws"] or run.setup["intent"]["audience"] == Audience.PRIVATE
    return member.is_gm or (run.starter_id == member.pk and harmless)


def waiting_for(member: Member) -> list[Waiting]:
    setups = [(run, setup_of(run)) for run in waiting_runs(member)]
    return [_view(member, run, setup) for run, setup in setups if may_see(member, run, setup)]


def _view(member: Member, run: Run, setup: Setup) -> Waiting:
    record, audience = Record.model_validate(run.record), setup.intent.audience
    waiting = Waiting(
        uid=run.uid,
        name=(run.waits_on or run.actor).name,
        audience=audience,
        asked=setup.asked and not record.throws,
        real_dice=setup.intent.real_dice,
        may_answer=may_answer(member, run),
        someone_elses=member.is_gm and run.waits_on is not None and run.waits_on.player_id not in (None, member.pk),
        may_cancel=may_cancel(member, run),
    )
    try:
        progress = replayed(member.campaign.rulebook, setup, record).replay
    except Refusal as refusal:
        return replace(waiting, problem=refusal.message, may_answer=False)
    lines, prompt = lines_of(progress.trail, setup.veils, setup.actor.uid), progress.waiting
    if not member.is_gm:
        lines = () if audience is Audience.BLIND else for_players(lines)
        if isinstance(prompt, Roll) and setup.veils(prompt.about):
            prompt = replace(prompt, target="", working="", chance=None)
    return replace(waiting, lines=lines, prompt=prompt if waiting.may_answer else None)
