"""A move that waits: who must answer it, who may see it, and whose pages are told."""

from typing import Any

from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from campaigns.members.models import Member
from characters.models import Character
from play.moves.happenings import Prompted
from play.moves.models import Run
from play.moves.progress import Progress
from play.moves.setups import Setup
from rules.procedures import GM, Prompt, Roll
from rules.refusal import Refusal


def close(journal: Journal, run: Run) -> None:
    _refresh_prompts(journal, run)
    run.delete()


def wait(journal: Journal, actor: Character, progress: Progress, prompt: Prompt[Any], run: Run | None) -> None:
    assert journal.author
    if run:
        _refresh_prompts(journal, run)
    run = run or Run(campaign=journal.campaign, actor=actor, starter=journal.author)
    run.waits_on = _who_answers(journal, actor, progress.setup, prompt)
    run.setup, run.record = progress.setup.stored(), progress.record.model_dump(mode="json")
    run.save()
    player = player_of(run.waits_on)
    if _for_starter_alone(run, progress.setup):
        player = run.starter
    fresh_request = progress.setup.asked and not progress.record.throws
    text = f"The GM asks for {prompt.title}" if fresh_request else f"{(run.waits_on or actor).name}: {prompt.title}"
    journal.record(Prompted(text=text, for_gms=player is None), _prompt_audience(run, progress.setup), player)
    _refresh_prompts(journal, run)


def _who_answers(journal: Journal, actor: Character, setup: Setup, prompt: Prompt[Any]) -> Character | None:
    # A choice made after blind dice would tell the player how they fell.
    if prompt.who == GM or (setup.intent.audience is Audience.BLIND and not isinstance(prompt, Roll)):
        return None
    if any(each.concealed for each in setup.snapshots.values()):
        return None
    return character_in_move(journal, actor, prompt.who or actor.uid)


def may_answer(member: Member, run: Run) -> bool:
    return member.is_gm or (run.waits_on is not None and run.waits_on.answers_to(member))


def may_see(member: Member, run: Run, setup: Setup) -> bool:
    if _for_starter_alone(run, setup):
        return member.pk == run.starter_id and not member.watched_by
    if may_answer(member, run) or _is_watched(run, setup):
        return True
    return member.pk == run.starter_id and setup.intent.audience is not Audience.BLIND and not setup.asked


def _is_watched(run: Run, setup: Setup) -> bool:
    if setup.intent.audience is not Audience.TABLE or any(each.concealed for each in setup.snapshots.values()):
        return False
    return run.campaign.game.move(setup.intent.move).watched


def _for_starter_alone(run: Run, setup: Setup) -> bool:
    return setup.intent.audience is Audience.PRIVATE and run.waits_on_id == run.actor_id


def _prompt_audience(run: Run, setup: Setup) -> Audience:
    return Audience.PRIVATE if _for_starter_alone(run, setup) else Audience.GM


def _refresh_prompts(journal: Journal, run: Run) -> None:
    setup = Setup.model_validate(run.setup)
    if _is_watched(run, setup):
        journal.refresh("prompts")
        return
    people = {run.starter, player_of(run.waits_on), run.waits_on and run.waits_on.owner}
    audience = _prompt_audience(run, setup)
    for person in people:
        if person and may_see(person, run, setup):
            journal.refresh_for(person, "prompts", audience=audience)
    if audience is Audience.GM:
        journal.refresh("prompts", public=False)


def player_of(character: Character | None) -> Member | None:
    player = character and character.player
    return player if player and character and character.answers_to(player) and not player.left_at else None


def character_in_move(journal: Journal, actor: Character, uid: str) -> Character:
    found = actor if uid == actor.uid else journal.campaign.character_set.filter(uid=uid).first()
    if found is None:
        raise Refusal("One of the characters has been deleted since. Cancel this and start again.")
    return found
