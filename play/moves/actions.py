from collections.abc import Sequence
from contextlib import nullcontext

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, QueryDict

from campaigns.access.guards import require_gm, require_player
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience
from characters.core.models import Character, CharacterKind, Status
from characters.core.prompts import read_answer, read_real_dice
from characters.core.visibility import find_editable
from play.casting import companions_of
from play.fights.actions import turn_taking
from play.moves import in_fights, running, waiting
from play.moves.offers import find_move, find_offer, move_in_use
from play.moves.prompts import may_cancel, setup_of, standing, waiting_runs
from play.moves.reservations import Reservations, runs_in
from play.moves.setups import Intent, Setup, Snapshot
from play.moves.targets import chosen_targets
from play.props import visibility as props
from play.state.fights import Fight, running_fight
from play.state.roll_preferences import RollPreferences, require_real_dice
from play.state.runs import Run
from rules.dice import SystemDice
from rules.moves import Objection, Use
from rules.procedures import Decision, Record, Roll
from rules.refusal import Refusal

MOST_WAITING = 100


def make_move(member: Member, character_uid: str, intent: Intent, key: str = "") -> None:
    require_player(member)
    use = move_in_use(member.campaign.rulebook, intent.move).use
    if intent.overruled or use is Use.GM:
        require_gm(member)
    # Taking a side's go is a step of its own, so that undoing the move leaves the turn alone.
    with transaction.atomic() if use is Use.ACTION else nullcontext():
        if use is Use.ACTION:
            turn_taking.step_in_if_choosing(member, character_uid)
        with writing(member, key) as journal:
            actor, fight = find_editable(member, character_uid), running_fight(journal.campaign)
            setup, runs = set_up(member, fight, actor, intent), list(runs_in(journal.campaign.pk))
            _require_able(member, fight, actor, setup, runs)
            _begin(journal, actor, setup, Reservations(journal.campaign, runs))


def _begin(journal: Journal, actor: Character, setup: Setup, reservations: Reservations) -> None:
    if setup.turn:
        setup.turn.marks += reservations.marks_of(actor.uid, setup.turn.round)
    running.advance(journal, actor, reservations.left_for(setup), Record())


def set_up(
    member: Member, fight: Fight | None, actor: Character, intent: Intent, *, asked: bool = False, so_far: bool = False
) -> Setup:
    campaign, acting = member.campaign, Snapshot.of(actor, fight)
    targets = chosen_targets(member, fight, actor, intent, so_far=so_far)
    prop = _prop(member, actor, intent) if intent.prop else None
    if prop and intent.audience is Audience.PRIVATE:
        # The prop is the GM's, so nothing is done to it behind their back.
        intent = intent.model_copy(update={"audience": Audience.GM})
    if any(each.concealed for each in (acting, *targets)) or (
        prop and (prop.concealed or actor.kind == CharacterKind.NPC)
    ):
        intent = intent.model_copy(update={"audience": Audience.SECRET})
    move = campaign.game.move(intent.move)
    return Setup(
        intent=intent,
        actor=acting,
        targets=targets,
        companions=tuple(map(Snapshot.of, companions_of(member, actor.uid))) if move.heeds_party else (),
        prop=prop,
        now=campaign.clock,
        turn=in_fights.turn_of(fight, actor) if move.use is Use.ACTION else None,
        asked=asked,
        fight=fight.uid if fight and any(fight.turns.find(each.uid) for each in (acting, *targets)) else "",
    )


def _prop(member: Member, actor: Character, intent: Intent) -> Snapshot:
    find_offer(member, actor, member.campaign.game.move(intent.move), intent.subject, intent.prop)
    return Snapshot.of_prop(props.find(member, intent.prop))


def ask_for_check(member: Member, character_uids: Sequence[str], intent: Intent, key: str = "") -> None:
    with writing_as_gm(member, key) as journal:
        move = find_move(member, intent.move, Use.CHECK)
        if intent.subject not in [offer.subject for offer in move.subjects(journal.campaign.rulebook)]:
            raise Refusal("Choose what to check.", field="subject")
        if journal.campaign.run_set.count() + len(character_uids) > MOST_WAITING:
            raise Refusal(f"At most {MOST_WAITING} prompts can wait at once. Answer or cancel some first.")
        fight, reservations = running_fight(journal.campaign), Reservations(journal.campaign)
        for actor in _several(member, character_uids):
            _begin(
                journal, actor, set_up(member, fight, actor, _discreet(intent, fight, actor), asked=True), reservations
            )


def make_gm_move(member: Member, character_uids: Sequence[str], intent: Intent, key: str = "") -> None:
    """One of the GM's own moves, such as damage, made on several characters as one action."""
    with writing_as_gm(member, key) as journal:
        find_move(member, intent.move, Use.GM)
        fight, reservations = running_fight(journal.campaign), Reservations(journal.campaign)
        for actor in _several(member, character_uids):
            _begin(journal, actor, set_up(member, fight, actor, _discreet(intent, fight, actor)), reservations)


def answer(member: Member, run_uid: str, data: QueryDict, preferences: RollPreferences, key: str = "") -> bool:
    """Returns whether the answer counted. A question lapses once what it offered has been spent elsewhere."""
    with writing(member, key) as journal:
        run = _waiting_run(member, run_uid)
        if not waiting.may_answer(member, run, setup_of(run)):
            raise PermissionDenied("That is for someone else to answer.")
        progress, asked = standing(run, Reservations(journal.campaign))
        if asked and asked.key != data.get("prompt"):
            raise Refusal("That has already been answered.")
        setup, record, prompt = progress.setup, progress.record, progress.waiting_at(asked)
        if isinstance(prompt, Roll):
            if setup.asked and not record.throws:
                run.starter = member  # A request becomes a move when someone takes it up.
            setup = _throw(member, setup, record, prompt, read_real_dice(prompt, data), preferences)
        elif isinstance(prompt, Decision):
            record.answer(prompt, read_answer(prompt, data))
        running.advance(journal, run.actor, setup, record, run)
        return prompt is not None


def cancel(member: Member, run_uid: str) -> None:
    with writing(member) as journal:
        run = _waiting_run(member, run_uid)
        if not may_cancel(member, run):
            raise PermissionDenied("Only a GM can cancel that.")
        waiting.close(journal, run)


def _waiting_run(member: Member, uid: str) -> Run:
    run = waiting_runs(member).filter(uid=uid).first()
    if run is None:
        raise Refusal("That has already been answered or cancelled.")
    if not waiting.may_see(member, run, setup_of(run)):
        raise Http404
    return run


def _throw(
    member: Member, setup: Setup, record: Record, prompt: Roll, faces: tuple[int, ...], preferences: RollPreferences
) -> Setup:
    if faces:
        require_real_dice(member)
        record.enter(prompt, faces)
    else:
        record.throw(prompt, SystemDice())
    audience = setup.intent.audience
    if setup.asked and audience is Audience.TABLE:
        # The player's own choice holds here too, except that the GM who asked always sees the answer.
        audience = Audience.GM if preferences.audience is Audience.PRIVATE else preferences.audience
    intent = setup.intent.model_copy(update={"audience": audience, "real_dice": bool(faces)})
    return setup.model_copy(update={"intent": intent})


def _require_able(member: Member, fight: Fight | None, actor: Character, setup: Setup, runs: Sequence[Run]) -> None:
    if actor.status != Status.ACTIVE and not setup.intent.overruled:
        raise Objection(f"{actor.name} is {actor.status}.")
    if setup.turn and not setup.intent.overruled and (reason := in_fights.out_of_turn(fight, actor)):
        raise Objection(reason)
    for run in runs:
        # One that the member cannot see has reserved what it needs, and a refusal would give it away.
        if run.actor_id == actor.pk and not (begun := setup_of(run)).asked and waiting.may_see(member, run, begun):
            raise Refusal(f"{actor.name} has a roll waiting. Finish or cancel that first.")


def _several(member: Member, uids: Sequence[str]) -> list[Character]:
    if not uids:
        raise Refusal("Choose at least one character.", field="characters")
    return [find_editable(member, uid) for uid in dict.fromkeys(uids)]


def _discreet(intent: Intent, fight: Fight | None, actor: Character) -> Intent:
    """What the GM does to the party in the open need not announce an NPC that they are not fighting."""
    unseen = actor.kind == CharacterKind.NPC and not (fight and fight.shows(actor.uid))
    return intent.model_copy(update={"audience": Audience.SECRET}) if unseen else intent
