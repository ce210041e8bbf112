"""Making a page of something that a game keeps. It is open to just those who could read that."""

from collections.abc import Collection

from django.http import Http404

from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.topics import Topic
from characters.core.models import CharacterKind
from characters.core.visibility import find_editable
from lore.wiki.actions import editing
from lore.wiki.content import Content
from lore.wiki.models import Page, PageKind, Readership
from play.people.models import PageOrigin
from play.people.queries import pages_made
from play.props.visibility import find
from play.state.props import Shown
from rules.refusal import Refusal
from rules.secrets.marks import MARK, sealed


def page_of_acquaintance(member: Member, character_uid: str, acquaintance_id: str) -> Page:
    """It is made once, so a double tap needs no key."""
    with writing(member) as journal:
        character, campaign = find_editable(member, character_uid), journal.campaign
        if page := pages_made(member).filter(origin__character=character, origin__acquaintance=acquaintance_id).first():
            return page
        known = campaign.game.acquaintances(campaign.rulebook, character.sheet)
        if (who := next((each for each in known if each.id == acquaintance_id), None)) is None:
            raise Refusal("That is no longer on the sheet.")
        players = [seat.uid for seat in (character.owner, character.borrower) if seat and not seat.is_gm]
        is_played = character.kind == CharacterKind.PLAYER and players
        sharing = editing.Sharing(Readership.CHOSEN, players, locked=False) if is_played else editing.Sharing()
        page = editing.add(journal, member, Content(who.name, _unmarked(who.about), PageKind.PERSON), sharing)
        PageOrigin.objects.create(campaign=campaign, page=page, character=character, acquaintance=who.id)
        refresh_origin(journal, page, editing.audience_of(page))
        return page


def refresh_origin(journal: Journal, page: Page, players: Collection[Member] | None) -> None:
    """The sheet that a page was made from leads to it. Other players must not learn which sheet that is."""
    if origin := PageOrigin.objects.filter(page=page, character__isnull=False).first():
        character = origin.character
        assert character
        seats = [seat for seat in (character.owner, character.borrower) if seat and character.answers_to(seat)]
        told = [seat for seat in seats if players is None or seat in players]
        editing.refresh_among(journal, told, Topic.CHARACTER.of(character.uid))


def page_of_prop(gm: Member, uid: str) -> Page:
    with writing_as_gm(gm) as journal:
        if not (prop := find(gm, uid)).kind.page_kind:
            raise Http404
        if page := pages_made(gm).filter(origin__prop=prop).first():
            return page
        secret = prop.gm_notes.strip()
        text = "\n\n".join(filter(None, [_unmarked(prop.notes).strip(), secret and sealed(secret, "\n")]))
        sharing = editing.Sharing(Readership.GM if prop.shown == Shown.HIDDEN else Readership.EVERYONE)
        page = editing.add(journal, gm, Content(prop.name, text, prop.kind.page_kind), sharing)
        PageOrigin.objects.create(campaign=journal.campaign, page=page, prop=prop)
        return page


def _unmarked(notes: str) -> str:
    """On a sheet, two percent signs are only that."""
    return notes.replace(MARK, r"\%\%")
