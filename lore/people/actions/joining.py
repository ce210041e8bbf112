"""Making a page and a sheet one creature, and parting them. Either may be a secret, so it is mostly for GMs."""

from django.core.exceptions import PermissionDenied

from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.models import Audience
from campaigns.log.topics import Topic
from characters.core import visibility as characters
from characters.core.models import STAND_IN, Character, CharacterKind
from lore.people.actions.announcing import announce
from lore.people.actions.deaths import mark_dead
from lore.people.actions.looks import picture_from, picture_of, share_with_sheet, store_picture
from lore.people.models import JOINABLE, Join
from lore.people.mortality import is_dead
from lore.people.names import openly_called
from lore.people.queries import find_join, is_public, join_of
from lore.wiki.actions import editing
from lore.wiki.content import Content
from lore.wiki.models import Page, PageKind, Readership
from rules.refusal import Refusal


def make_page(member: Member, character_uid: str, key: str = "") -> Page:
    """Or finds the one that it has. An NPC's is the GMs' until they share it."""
    with writing(member, key) as journal:
        character = journal.rows.share(characters.find(member, character_uid))
        if not character.belongs_to(member):
            raise PermissionDenied("Only its player or a GM can make a page for a character.")
        joined = join_of(character)
        if joined and not joined.page.deleted_at:
            if (member.is_gm or joined.known) and Page.objects.visible_to(member).filter(join=joined).exists():
                return joined.page
            _give_way(journal, joined)
        content = Content(character.name, kind=PageKind.OTHER if character.in_bestiary else PageKind.PERSON)
        is_npc = character.kind == CharacterKind.NPC
        sharing = editing.Sharing() if is_npc else editing.Sharing(Readership.EVERYONE, locked=False)
        unite(journal, page := editing.add(journal, member, content, sharing), character)
        return page


def _give_way(journal: Journal, secret: Join) -> None:
    """To a page that a player makes. A refusal would tell them that their character has a secret one."""
    news = f"{secret.character.name} has a new page, so “{secret.page.title}” is parted from the sheet."
    journal.record(Notice(text=news, icon="book"), Audience.SECRET)
    announce(journal, secret, openly=False)
    secret.delete()


def join(gm: Member, page_uid: str, character_uid: str, key: str = "") -> Join:
    with writing_as_gm(gm, key) as journal:
        page = Page.objects.visible_to(gm).filter(uid=page_uid).first()
        if not (page and (character := journal.rows.find(Character, character_uid))):
            raise Refusal("Choose one from the list.")
        return unite(journal, page, character)


def unite(journal: Journal, page: Page, character: Character) -> Join:
    """Within an action. Under unlike names it starts as a secret, since the sheet's may be a disguise."""
    _require_free(page, character)
    Join.objects.filter(page=page).delete()  # Its other end has been deleted.
    Join.objects.filter(character=character).delete()
    if character.extra_in and not character.in_bestiary:  # It would go with its fight or scene.
        character.extra_in = ""
        character.save(update_fields=["extra_in"])
        journal.refresh(Topic.CHARACTERS, public=False)
    known_as = character.name if openly_called(page, character.name) else ""
    made = Join.objects.create(campaign=journal.campaign, page=page, character=character, known_as=known_as)
    _pool_pictures(journal, made)
    if is_dead(character):
        mark_dead(journal, made, seen=character.kind != CharacterKind.NPC)
    announce(journal, made, openly=made.known)
    return made


def _require_free(page: Page, character: Character) -> None:
    if page.kind not in JOINABLE:
        raise Refusal("Only a page of the kind Person or Other can have a sheet.")
    if page.audience == Readership.PRIVATE:
        raise Refusal("A page that only you can read cannot have a sheet. Share it with the GMs first.")
    if character.extra_in == STAND_IN:
        raise Refusal("That only stands in for an entry. Open the entry in the bestiary.")
    if other := Character.objects.filter(join__page=page).first():
        raise Refusal(f"“{page.title}” has {other.name}’s sheet already. Part them first.")
    if taken := Page.objects.filter(join__character=character, deleted_at=None).first():
        raise Refusal(f"{character.name} has the page “{taken.title}” already. Part them first.")


def _pool_pictures(journal: Journal, joined: Join) -> None:
    """Whichever end has none gets the other's."""
    if joined.known and joined.character.portrait:
        take_portrait(journal, joined)
    elif joined.known and joined.page.picture:
        share_with_sheet(journal, joined.page, picture_of(joined.page))


def take_portrait(journal: Journal, joined: Join) -> None:
    """For a page with no picture. A face that its readers may not have seen comes as a secret."""
    page, character = joined.page, joined.character
    if not (page.picture or page.secret_picture):
        secret = page.audience != Readership.GM and not is_public(character)
        store_picture(journal, page, picture_from(journal, character.portrait), secret=secret)


def part(gm: Member, page_uid: str) -> None:
    """Each keeps its name, picture and status."""
    with writing_as_gm(gm) as journal:
        joined = find_join(journal, gm, page_uid)
        announce(journal, joined, openly=joined.known)
        joined.delete()


def make_known(gm: Member, page_uid: str, *, known: bool) -> None:
    with writing_as_gm(gm) as journal:
        joined = find_join(journal, gm, page_uid)
        if known != joined.known:
            know_as(journal, joined, joined.character.name if known else "")
            _pool_pictures(journal, joined)


def rename_page(gm: Member, page_uid: str) -> None:
    """After its sheet, which makes it known that the two are one."""
    with writing_as_gm(gm) as journal:
        joined = find_join(journal, gm, page_uid)
        know_as(journal, joined, joined.character.name)
        editing.retitle(journal, joined.page, gm, joined.character.name)


def rename_sheet(gm: Member, page_uid: str) -> None:
    """The same, after its page."""
    with writing_as_gm(gm) as journal:
        take_title(journal, find_join(journal, gm, page_uid))


def take_title(journal: Journal, joined: Join) -> None:
    was_known = joined.known
    with journal.editing(joined.character) as document:
        document.name = joined.page.title
    know_as(journal, joined, joined.character.name, was_known=was_known)


def know_as(journal: Journal, joined: Join, name: str, *, was_known: bool | None = None) -> None:
    """Give `was_known` if the sheet has just been renamed."""
    was_known = joined.known if was_known is None else was_known
    joined.known_as = name
    joined.save(update_fields=["known_as"])
    announce(journal, joined, openly=was_known != joined.known)
