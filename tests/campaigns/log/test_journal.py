from itertools import product

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.log.events import Notice
from campaigns.log.journal import AlreadyDone, writing
from campaigns.log.models import Audience
from campaigns.models import Campaign, Change, Event, Member
from characters.core.models import Character, CharacterKind
from rules.refusal import Refusal
from tests.support.cast import make_character
from tests.support.table import Seated, head_of


def test_the_query_and_the_stream_agree_on_who_sees_every_kind_of_event(gm, player, other_player, spectator):
    people = [gm, player, other_player, spectator]
    for author, audience, recipient in product([gm, player], Audience, [None, gm, other_player]):
        with writing(author) as journal:
            journal.record(Notice(text="Hello"), audience, recipient)
    for member in people:
        reached = {event for event in Event.objects.all() if event.reaches(event.reader(member))}
        assert set(Event.objects.visible_to(member)) == reached
    assert {event.audience for event in Event.objects.visible_to(spectator)} == {Audience.TABLE}


def test_a_refusal_midway_leaves_neither_change_nor_event(player, campaign):
    character = make_character(player)

    def rename_then_refuse():
        with writing(player) as journal:
            with journal.editing(character) as document:
                document.name = "Changed"
            raise Refusal("No.")

    with pytest.raises(Refusal):
        rename_then_refuse()
    assert (Character.objects.get().name, head_of(campaign), Change.objects.count()) == ("Okafor", 0, 0)


def test_a_key_acts_once(player):
    with writing(player, "one-form-key") as journal:
        journal.record(Notice(text="Hello"))
    with pytest.raises(AlreadyDone), writing(player, "one-form-key"):
        pass


@pytest.mark.parametrize("since", [{"role": "player"}, {"left_at": timezone.now()}])
def test_a_seat_that_changed_after_the_request_began_writes_nothing(gm, since):
    Member.objects.filter(pk=gm.pk).update(**since)
    with pytest.raises(PermissionDenied), writing(gm):
        pass


def test_an_archived_campaign_takes_no_writes(player):
    Campaign.objects.update(archived_at=timezone.now())
    with pytest.raises(Refusal, match="archived"), writing(player):
        pass


@pytest.mark.parametrize(("kind", "field"), [(CharacterKind.NPC, "notes"), (CharacterKind.PLAYER, "gm_notes")])
def test_a_secret_change_refreshes_only_the_gms_pages(kind, field, gm, player):
    character = make_character(player, kind=kind)
    with writing(gm) as journal, journal.editing(character) as document:
        setattr(document, field, "A traitor")
    assert Seated(player).streamed() == ""
    assert f"character:{character.uid}" in Seated(gm).streamed()
