"""Rebuilds the rows by which a page is found: its names, tags, links and pictures."""

from django.db.models import Q

from campaigns.core.members import Member
from lore.wiki import links, markdown
from lore.wiki.linkables import split_prefix
from lore.wiki.models import Page, PageLink, PageName, PageTag, Picture, PictureUse, Readership
from lore.wiki.references import key_for

Standing = PageName.Standing
Place = PictureUse.Place


def index(page: Page, editor: Member, *, restoring: bool = False) -> None:
    if editor.is_gm:
        _index_secret_names(page)
    _index_names(page, editor)
    _index_tags(page)
    shown, hidden = markdown.draw(page.text), [markdown.draw(secret.strip()) for secret in set(page.parted.secrets)]
    parts = [(False, shown), *((True, each) for each in hidden)]
    named = {(it.key, secret) for secret, part in parts for it in part.references.values() if not split_prefix(it)[0]}
    link_readers, picture_readers = _readers_of_passages(page)
    _index_links(page, editor, named, link_readers)
    places = {uid: Place.SECRET for part in hidden for uid in part.pictures}
    _index_pictures(page, editor, places | dict.fromkeys(shown.pictures, Place.OPEN), restoring)
    for use in page.pictures.filter(Q(picture__uid__in=picture_readers) | ~Q(revealed_to="")).select_related("picture"):
        use.revealed_to = picture_readers.get(use.picture.uid, "")
        use.save(update_fields=["revealed_to"])


def _readers_of_passages(page: Page) -> tuple[dict[str, str], dict[str, str]]:
    """Who has been told of each link, by its key, and of each picture, by its uid."""
    of_links, of_pictures, parted = dict[str, str](), dict[str, str](), page.parted
    for number, reader, _ in parted.reveals or ():
        for drawing in (markdown.draw(words.strip()) for words in parted.secrets[number : number + 1]):
            of_links |= {it.key: f"{of_links.get(it.key, ' ')}{reader} " for it in drawing.references.values()}
            of_pictures |= {uid: f"{of_pictures.get(uid, ' ')}{reader} " for uid in drawing.pictures}
    return of_links, of_pictures


def _index_tags(page: Page) -> None:
    page.tagged.all().delete()
    PageTag.objects.bulk_create(
        PageTag(campaign=page.campaign, page=page, key=key_for(tag), name=tag, secret=secret)
        for secret, tags in ((False, page.tags), (True, page.secret_tags))
        for tag in tags
    )


def _index_secret_names(page: Page) -> None:
    """A secret name never pins a link, since players follow pins. A name made secret loses its pins."""
    keys, held = set(map(key_for, page.secret_aliases)), page.names.filter(standing=Standing.SECRET_ALIAS)
    before = set(held.values_list("key", flat=True))
    if dropped := before - keys:
        held.filter(key__in=dropped).update(standing=Standing.FORMER_SECRET)
    if added := keys - before:
        page.names.filter(key__in=added).delete()
        PageLink.objects.filter(pinned=page, key__in=added).update(pinned=None)
        PageName.objects.bulk_create(
            PageName(campaign=page.campaign, page=page, key=key, standing=Standing.SECRET_ALIAS) for key in added
        )


def _index_names(page: Page, editor: Member) -> None:
    names = {key_for(alias): Standing.ALIAS for alias in page.aliases}
    names |= {key_for(page.title): Standing.TITLE, f"~{page.uid}": Standing.UID}
    dropped = page.names.filter(standing__lt=Standing.FORMER).exclude(key__in=names)
    if keys := set(dropped.values_list("key", flat=True)):
        unpinned = PageLink.objects.filter(campaign=page.campaign, pinned=None)
        if page.audience == Readership.PRIVATE:
            unpinned = unpinned.filter(source__author=editor, source__audience=Readership.PRIVATE)
        unpinned.filter(key__in=keys.intersection(links.keys_meaning(editor, page))).update(pinned=page)
        dropped.update(standing=Standing.FORMER if page.audience == Readership.EVERYONE else Standing.FORMER_SECRET)
    page.names.filter(key__in=names).exclude(standing=Standing.SECRET_ALIAS).delete()
    PageName.objects.bulk_create(
        PageName(campaign=page.campaign, page=page, key=key, standing=standing) for key, standing in names.items()
    )
    PageLink.objects.filter(pinned=page, key__in=names).update(pinned=None)


def _index_links(page: Page, editor: Member, named: set[tuple[str, bool]], readers: dict[str, str]) -> None:
    before = {(link.key, link.secret): link.pinned_id for link in page.links.all()}
    if editor.is_gm:  # Only a GM can move a link into a secret or out of one, and its pin goes with it.
        before = {(key, not secret): pinned for (key, secret), pinned in before.items()} | before
    page.links.all().delete()
    PageLink.objects.bulk_create(
        PageLink(
            campaign=page.campaign,
            source=page,
            key=key,
            secret=secret,
            pinned_id=before.get((key, secret)),
            revealed_to=readers.get(key, "") if secret else "",
        )
        for key, secret in sorted(named)
        if key
    )


def _index_pictures(page: Page, editor: Member, places: dict[str, Place], restoring: bool) -> None:
    """Only pictures that the editor can see are linked, so typing a secret picture's uid does not reveal it."""
    allowed = list(Picture.objects.visible_to(editor).filter(uid__in=places))
    if restoring:
        allowed += Picture.objects.filter(uses__page=page, uses__place=Place.PAST, uid__in=places)
    in_the_text = page.pictures.exclude(place__in=PictureUse.FACES + PictureUse.MAPS)
    in_the_text.exclude(picture__uid__in=places).update(place=Place.PAST)
    for picture in allowed:
        in_the_text.update_or_create(
            campaign=page.campaign, page=page, picture=picture, defaults={"place": places[picture.uid]}
        )
