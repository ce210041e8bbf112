"""A fight from its preparation to its end."""

from campaigns.log.happenings import Notice
from campaigns.members.authority import writing_as_gm
from campaigns.members.models import Member
from campaigns.uploads import files
from characters.history.queries import portraits_of
from characters.models import Status
from play.encounters import rounds
from play.encounters.fights import Fight, find_fight
from play.encounters.happenings import Ended, Fate
from play.encounters.models import TOPIC, Encounter
from play.encounters.plans import PARTY, Plan, Stage
from play.encounters.steps import step
from rules.refusal import Refusal
from rules.turns import Begin, Join, Phase, Turns


def prepare(member: Member, name: str, *, players_roll: bool = True, key: str = "") -> Encounter:
    """With the party already in it."""
    with writing_as_gm(member, key) as journal:
        turns = Turns(order=journal.campaign.game.combat.order_in(journal.campaign.rulebook))
        for character in journal.campaign.character_set.party():
            turns = turns.after(Join(character.uid, PARTY))
        plan = Plan(name=name, players_roll=players_roll, turns=turns)
        journal.refresh(TOPIC, public=False)
        return journal.campaign.encounter_set.create(plan=plan.model_dump(mode="json"))


def configure(member: Member, uid: str, name: str, *, players_roll: bool) -> None:
    with writing_as_gm(member) as journal:
        fight = find_fight(journal.campaign, uid)
        with step(journal, fight, "the change of settings"):
            fight.plan.name, fight.plan.players_roll = name, players_roll


def start(member: Member, uid: str) -> None:
    """Or resume."""
    with writing_as_gm(member) as journal:
        fight = find_fight(journal.campaign, uid)
        if fight.plan.running:
            return
        fresh = fight.plan.stage is Stage.PREPARED
        with step(journal, fight, "the start of the fight" if fresh else "resuming the fight"):
            journal.record(Notice(text="A fight begins." if fresh else "The fight goes on.", icon="swords"))
            fight.plan.stage = Stage.RUNNING
            if fresh:
                fight.do(Begin())


def pause(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        fight = find_fight(journal.campaign, uid)
        if fight.plan.running:
            with step(journal, fight, "the pause"):
                journal.record(Notice(text="The fight is paused.", icon="pause"))
                fight.plan.stage = Stage.PAUSED


def end(member: Member, uid: str) -> None:
    with writing_as_gm(member) as journal:
        fight = find_fight(journal.campaign, uid)
        if fight.plan.stage is Stage.PREPARED:
            raise Refusal("This fight has not begun.")
        if fight.plan.stage is not Stage.ENDED:
            with step(journal, fight, "the end of the fight"):
                # A round that got no further than its initiative does not count.
                unplayed = fight.turns.phase is Phase.OPENING and fight.turns.round > 1
                if not unplayed:
                    rounds.pass_a_round(journal, fight)
                journal.record(_summary(fight, fight.turns.round - unplayed))
                fight.plan.stage = Stage.ENDED


def delete(member: Member, uid: str) -> None:
    """Its unsaved opponents go with it. The log keeps what happened."""
    with writing_as_gm(member) as journal:
        fight = find_fight(journal.campaign, uid)
        if fight.plan.running:
            raise Refusal("Pause or end the fight first.")
        extras = journal.campaign.character_set.filter(extra_in=uid)
        for extra in extras:
            files.discard(journal.campaign, portraits_of(extra, None))
        extras.delete()
        fight.encounter.delete()
        journal.refresh(TOPIC, public=False)


def _summary(fight: Fight, played: int) -> Ended:
    sides: dict[str, dict[str, list[str]]] = {}
    for one in fight.turns.visible:
        # What joined during a pause was never seen.
        if any(billing.id == one.id and not billing.number for billing in fight.plan.billings):
            continue
        character = fight.characters[one.id]
        state = character.summary.state if character.status == Status.ACTIVE else character.status
        sides.setdefault(one.side, {}).setdefault(state, []).append(character.name)
    fates = (
        Fate(side=side, state=state, names=tuple(names))
        for side, states in sides.items()
        for state, names in states.items()
    )
    combat = fight.combat
    return Ended(rounds=played, round_name=combat.round_name, seconds=played * combat.round_seconds, fates=tuple(fates))
