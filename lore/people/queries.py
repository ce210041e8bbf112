"""Which page is a character's, and which sheet is a page's."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from django.db.models import Q

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import Journal
from characters.core.models import BESTIARY, Character, CharacterKind
from foundation.registry import Registry, dotted_name
from lore.people.models import Join
from lore.people.names import goes_by
from lore.wiki.actions import editing
from lore.wiki.models import Page, Readership
from lore.wiki.visibility import PageView, view_for
from rules.creatures import Revealed
from rules.refusal import Refusal

# Each says whether players may have seen an NPC, or a copy of an entry, at the table.
SHOWN_IN_PLAY: Registry[Callable[[Character], bool]] = Registry("way to be shown", dotted_name)


class PageOf(NamedTuple):
    """A character's page. It may be deleted, or closed to a reader: ask `Page.objects.visible_to`."""

    page_id: int
    page_uid: str
    shared: bool  # It is the page of the bestiary's entry that the character is a copy of.
    name: str  # the character's, now
    known_as: str

    @property
    def known(self) -> bool:
        """Whether players who see the character, and read the page, may know that the two are one."""
        return self.known_under(self.name)

    def known_under(self, name: str) -> bool:
        """The same, for a time when the character went by that name."""
        return goes_by(name, self.known_as, copy=self.shared)


def pages_of(campaign: Campaign, uids: Collection[str]) -> dict[str, PageOf]:
    """By the uid of each character that has one, deleted or not, in one query. Its own comes before its pattern's."""
    if not (wanted := set(uids)):
        return {}
    cast = Character.with_deleted.filter(campaign=campaign).order_by()
    asked = cast.filter(uid__in=wanted)
    origins = asked.exclude(made_from="").values("made_from")
    patterns = cast.filter(Q(uid__in=origins) | Q(made_from__in=origins), extra_in=BESTIARY, deleted_at=None)
    columns = "uid", "name", "made_from", "extra_in", "deleted_at", "join__page", "join__page__uid", "join__known_as"
    rows = list(asked.values_list(*columns).union(patterns.filter(join__isnull=False).values_list(*columns)))
    of_entries = {
        entry_id: join
        for uid, _, made_from, extra_in, deleted_at, *join in rows
        if extra_in == BESTIARY and not deleted_at and join[0]
        for entry_id in (uid, made_from or uid)
    }
    found = {}
    for uid, name, made_from, extra_in, _, *own in rows:
        join = own if own[0] or extra_in == BESTIARY else of_entries.get(made_from, own)
        if uid in wanted and join[0]:
            found[uid] = PageOf(join[0], join[1], join is not own, name, join[2])
    return found


class FoundPage(NamedTuple):
    page: PageView
    shared: bool
    known: bool


def page_for(member: Member, uid: str) -> FoundPage | None:
    """Of a character whom the member can see, if they may read it and know whose it is."""
    found = pages_of(member.campaign, [uid]).get(uid)
    if not found or not (member.is_gm or found.known):
        return None
    page = Page.objects.visible_to(member).without_text().filter(pk=found.page_id).first()
    return FoundPage(view_for(page, member), found.shared, found.known) if page else None


def join_of(character: Character) -> Join | None:
    """Even if its page is deleted, so that a restored one has missed nothing."""
    if joined := Join.objects.filter(character=character).select_related("page").first():
        joined.character, joined.page.campaign = character, character.campaign
    return joined


def sheet_join_of(journal: Journal, page: Page) -> Join | None:
    """With the action's own instance of the sheet. None while that is deleted."""
    if joined := _standing_join(page):
        joined.character, joined.page = journal.rows.share(joined.character), page
    return joined


def find_join(journal: Journal, gm: Member, page_uid: str) -> Join:
    if (joined := sheet_join_of(journal, editing.find(gm, page_uid))) is None:
        raise Refusal("This page no longer has a sheet.")
    return joined


def known_sheet(page: Page, editor: Member) -> Character | None:
    """The page's sheet, if it is no disguise and the editor may change it."""
    joined = _standing_join(page)
    return joined.character if joined and joined.known and joined.character.answers_to(editor) else None


def _standing_join(page: Page) -> Join | None:
    return Join.objects.filter(page=page, character__deleted_at=None).select_related("character").first()


def would_tell(page: Page, character: Character, editor: Member) -> bool:
    """Whether a name or picture would reach players who cannot read the page, if it went on to the sheet."""
    if not editor.is_gm or page.audience == Readership.EVERYONE:
        return False
    return is_public(character) or any(shown(character) for shown in SHOWN_IN_PLAY.values())


def is_public(character: Character) -> bool:
    """Whether every player can look up its name and portrait."""
    if character.in_bestiary:
        return character.profile.revealed is not Revealed.NOTHING
    return character.kind != CharacterKind.NPC
