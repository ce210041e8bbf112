"""One note that lists the pages that came up in each session. In Obsidian those become the pages' backlinks."""

from collections.abc import Iterator, Mapping, Sequence

from campaigns.sessions.queries import sessions_of
from lore.appearances.queries import pages_by_session
from lore.recaps.linking import literal
from lore.vaults.extras import Extra, ExtraNote
from lore.vaults.outgoing import Export
from lore.wiki.models import Page
from lore.wiki.references import written
from rules.secrets.marks import sealed


class InPlay(Extra[None]):
    name = "appearances"

    def notes(self, export: Export) -> Iterator[ExtraNote]:
        member = export.member
        if came_up := pages_by_session(member, export.targets.meanings):
            sessions = (each for each in sessions_of(member.campaign).order_by("started_at") if each.pk in came_up)
            text = "\n\n".join(f"## {literal(each.heading)}\n\n{_listed(came_up[each.pk])}" for each in sessions)
            # A GM's has what players never saw.
            yield ExtraNote("In play", sealed(text, padding="\n") if member.is_gm else text, "Recaps")


def _listed(ways: Mapping[Page, Sequence[str]]) -> str:
    pages = sorted(ways, key=lambda page: (page.sort_key, page.uid))
    return "\n".join(f"- [[{written(it.title, it.uid, ambiguous=True)}]]: {', '.join(ways[it])}" for it in pages)
