"""A page's tags and other names. Each kind has an open list, and a secret one that only a GM can change."""

from collections.abc import Container, Iterable, Sequence

from campaigns.core.members import Member
from lore.wiki.content import Content
from lore.wiki.models import Page
from lore.wiki.references import key_for


def give_names(page: Page, member: Member, content: Content) -> None:
    if not member.is_gm:  # Accept a name even if it is a secret one too, since refusing it would reveal that.
        page.tags, page.aliases = _distinct(content.tags), _distinct(content.aliases)
        return
    page.tags, page.secret_tags = _sorted_out(content.tags, content.secret_tags, page.tags, page.secret_tags)
    page.aliases, page.secret_aliases = _sorted_out(
        content.aliases, content.secret_aliases, page.aliases, page.secret_aliases
    )


def _sorted_out(
    shown: Sequence[str], secret: Sequence[str], was_shown: Sequence[str], was_secret: Sequence[str]
) -> tuple[list[str], list[str]]:
    """A name in both lists stays in the one that it was just added to. If added to both, it is secret."""
    hidden = _keys(secret) - _keys(was_secret)
    opened = _keys(shown) - _keys(was_shown) - hidden
    return _distinct(shown, without=hidden), _distinct(secret, without=opened)


def _keys(names: Iterable[str]) -> set[str]:
    return set(map(key_for, names))


def _distinct(names: Iterable[str], without: Container[str] = ()) -> list[str]:
    firsts: dict[str, str] = {}
    for name in names:
        firsts.setdefault(key_for(name), name)
    return [name for key, name in firsts.items() if key and key not in without]
