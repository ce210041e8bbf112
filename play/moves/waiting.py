"""A move that waits: who must answer it, and who may see it."""

from typing import Any

from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character
from play.moves.progress import Progress
from play.moves.setups import Setup
from play.results.events import Prompted, RolledBlind
from play.state.runs import Run
from play.state.table import table_in
from rules.procedures import GM, Prompt, Roll
from rules.refusal import Refusal


def close(journal: Journal, run: Run) -> None:
    table_in(journal).runs.remove(run)
    journal.defer(run.delete)


def wait(journal: Journal, actor: Character, progress: Progress, prompt: Prompt[Any], run: Run | None) -> None:
    assert journal.author
    if not run:
        run = Run(campaign=journal.campaign, actor=actor, starter=journal.author)
        table_in(journal).runs.append(run)
    setup = progress.setup
    run.waits_on = _who_answers(journal, actor, setup, prompt)
    if setup.intent.audience is Audience.BLIND and run.waits_on is None and not setup.announced:
        # Log it now, since a delayed entry would tell the player that the GM had something to decide.
        news = RolledBlind(text=f"{actor.name} rolled blind, and the result waits for your answer.", actor=actor.name)
        journal.record(news, Audience.BLIND, player_of(actor) if setup.asked else None, author=run.starter)
        setup = setup.model_copy(update={"announced": True})
    run.setup, run.record = setup.stored(), progress.record.model_dump(mode="json")
    journal.save_later(run)
    player = run.starter if _for_starter_alone(run, setup) else player_of(run.waits_on)
    fresh_request = setup.asked and not progress.record.throws
    text = f"The GM asks for {prompt.title}" if fresh_request else f"{(run.waits_on or actor).name}: {prompt.title}"
    audience = _prompt_audience(run, setup) if player else Audience.SECRET
    journal.record(Prompted(text=text, for_gms=player is None), audience, player)


def _who_answers(journal: Journal, actor: Character, setup: Setup, prompt: Prompt[Any]) -> Character | None:
    # Returns None for the GM, who makes any choice after a blind roll, since it would reveal the dice.
    if prompt.who == GM or (setup.intent.audience is Audience.BLIND and not isinstance(prompt, Roll)):
        return None
    if setup.announced or any(each.concealed for each in setup.snapshots.values()):
        return None
    return character_in_move(journal, prompt.who or actor.uid)


def may_answer(member: Member, run: Run, setup: Setup) -> bool:
    if _for_starter_alone(run, setup):
        return member.pk == run.starter_id
    if member.is_gm and _is_kept_from_gms(run, setup):
        return member.pk in (run.starter_id, run.waits_on and run.waits_on.player_id)
    return member.is_gm or (run.waits_on is not None and run.waits_on.answers_to(member))


def may_see(member: Member, run: Run, setup: Setup) -> bool:
    """Whether the member may know that the move is waiting, and for whom."""
    if member.watched_by and not may_see(member.watched_by, run, setup):
        return False
    if may_answer(member, run, setup) or _is_watched(run, setup):
        return True
    return member.pk == run.starter_id and not setup.asked and may_follow(member, run, setup)


def may_follow(member: Member, run: Run, setup: Setup) -> bool:
    """Whether the member may see the move's dice so far. Anyone else who answers sees only the question."""
    match setup.intent.audience:
        case Audience.TABLE:
            return True
        case Audience.PRIVATE:
            return member.pk == run.starter_id and not member.watched_by
        case Audience.GM:
            return member.is_gm or member.pk == run.starter_id or (setup.asked and run.actor.answers_to(member))
    return member.is_gm


def _is_watched(run: Run, setup: Setup) -> bool:
    if setup.intent.audience is not Audience.TABLE or any(each.concealed for each in setup.snapshots.values()):
        return False
    return run.campaign.game.move(setup.intent.move).watched


def _for_starter_alone(run: Run, setup: Setup) -> bool:
    if setup.intent.audience is not Audience.PRIVATE:
        return False
    return run.waits_on_id == run.actor_id or (run.starter.is_gm and player_of(run.waits_on) is None)


def _is_kept_from_gms(run: Run, setup: Setup) -> bool:
    private = setup.intent.audience is Audience.PRIVATE
    return private and (_for_starter_alone(run, setup) or player_of(run.waits_on) is not None)


def _prompt_audience(run: Run, setup: Setup) -> Audience:
    return Audience.PRIVATE if _is_kept_from_gms(run, setup) else Audience.GM


def player_of(character: Character | None) -> Member | None:
    player = character and character.player
    return player if player and character and character.answers_to(player) and not player.left_at else None


def character_in_move(journal: Journal, uid: str) -> Character:
    if (found := table_in(journal).character(uid)) is None:
        raise Refusal("One of the characters has been deleted since. Cancel this and start again.")
    return found
