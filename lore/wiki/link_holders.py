"""Links in markup that many readers share, such as a log entry.

That markup has only a link's words and its place, so it is the same whether or not the page exists. Each browser then
asks where those places lead for its own member.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.core.members import Member
from campaigns.log.entries import entry_seen_by, listed_for
from foundation.registry import Registry
from lore.wiki.plain_links import address_for, links_of
from lore.wiki.targets import Targets


@dataclass(frozen=True)
class LinkHolder:
    name: str
    # By id, what stands between the brackets of each link, for those of the ids that the member can see.
    read: Callable[[Member, Collection[str]], Mapping[str, Sequence[str]]]


LINK_HOLDERS: Registry[LinkHolder] = Registry("holder of links")


def addresses_in(member: Member, holders: Collection[str]) -> dict[str, list[str]]:
    """For holders such as "entry.<uid>", where each of their links leads. Those that lead nowhere are empty."""
    written: dict[str, Sequence[str]] = {}
    for name, kind in LINK_HOLDERS.items():
        if ids := [each.removeprefix(f"{name}.") for each in holders if each.startswith(f"{name}.")]:
            written |= {f"{name}.{id_}": links for id_, links in kind.read(member, ids).items()}
    targets = Targets(member, [f"[[{link}]]" for links in written.values() for link in links])
    return {holder: [address_for(targets, link) for link in written.get(holder, ())] for holder in holders}


def in_text_of(name: str, visible_to: Callable[[Member], QuerySet[Any]]) -> LinkHolder:
    """For rows that have their links in a field called `text`."""

    def read(member: Member, uids: Collection[str]) -> dict[str, Sequence[str]]:
        texts = visible_to(member).filter(uid__in=uids).values_list("uid", "text")
        return {uid: [link.written for link in links_of(text)] for uid, text in texts}

    return LinkHolder(name, read)


def _in_entries(member: Member, uids: Collection[str]) -> dict[str, Sequence[str]]:
    return {event.uid: entry_seen_by(member, event).body.links() for event in listed_for(member).filter(uid__in=uids)}


ENTRIES = LinkHolder("entry", _in_entries)
