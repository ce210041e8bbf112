"""The drawings that make up a text for one reader: its own, its secret passages, and the pages that it embeds."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from campaigns.core.members import Member
from lore.wiki.linkables import split_prefix
from lore.wiki.markdown import SLOT, Drawing, draw
from lore.wiki.masking import Mask
from lore.wiki.models import LONGEST_TEXT, Page, Readership
from lore.wiki.passages import Parted
from lore.wiki.targets import Targets

DEEPEST_EMBED = 3
MOST_EMBEDS = 200
MOST_EMBEDDED = LONGEST_TEXT  # characters that are shown
MOST_LOOKED_INTO = 3 * LONGEST_TEXT  # characters of the pages that they come from


@dataclass(eq=False)
class DrawnText:
    drawing: Drawing
    targets: Targets
    page: Page | None
    within: tuple[tuple[int, str], ...] = ()  # the page and heading of each embed on the way here
    secret: bool = False
    passages: dict[str, "DrawnText"] = field(default_factory=dict)  # by their slots
    embeds: dict[int, "DrawnText"] = field(default_factory=dict)  # by the numbers of their gaps

    def with_passages(self) -> list["DrawnText"]:
        return [self, *self.passages.values()]

    def all(self) -> Iterator["DrawnText"]:
        yield self
        for part in (*self.passages.values(), *self.embeds.values()):
            yield from part.all()


@dataclass(frozen=True)
class _Embed:
    host: DrawnText
    gap: int
    page: Page
    heading: str


class EmbedGatherer:
    """Gathers a text's embeds, in a few queries for each depth of embedding, however many pages there are."""

    def __init__(self, member: Member, *, in_public: bool) -> None:
        """In public, such as on a screen that the table is looking at, even a GM gets only what all may read."""
        self.member, self.in_public = member, in_public
        self.embeds_left, self.characters_left = MOST_EMBEDS, MOST_EMBEDDED
        self.looked_into: dict[int, tuple[str, list[str]]] = {}

    def gather(self, parted: Parted, page: Page | None, keys: Collection[str] = ()) -> DrawnText:
        """Its targets also hold the meanings of any `keys`."""
        text, secrets = self._with_slots(parted)
        targets = Targets(self.member, [text, *secrets], page, keys=keys)
        top = DrawnText(draw(Mask(targets, page).over(text)), targets, page, ((page.pk, ""),) if page else ())
        _add_passages(top, secrets, anchors=True)
        hosts = top.with_passages()
        for _ in range(DEEPEST_EMBED):
            hosts = self._embed([each for host in hosts for each in self._embeds_in(host)])
        return top

    def _with_slots(self, parted: Parted) -> tuple[str, list[str]]:
        """The text with a numbered slot for each passage that the reader gets, and those passages.

        They are parsed separately, or a player could wrap one in a link that sends it to their own site.
        """
        if self.in_public or not self.member.is_gm:
            return parted.text, []
        pieces, secrets = list[str](), list[str]()
        for words, secret in parted.pieces():
            slot = f"%%{len(secrets)}%%"
            pieces.append((f"\n\n{slot}\n\n" if "\n" in words else slot) if secret else words)
            secrets += [words.strip()] * secret
        return "".join(pieces), secrets

    def _embeds_in(self, host: DrawnText) -> Iterator[_Embed]:
        """The embeds that can be shown. Any others stay links."""
        for number, gap in enumerate(host.drawing.gaps):
            if gap.kind != "embed" or self.embeds_left <= 0:
                continue
            linkable, reference = split_prefix(host.drawing.references[gap.content])
            page = host.targets.page(reference, host.page)[0] if reference.key else host.page
            if linkable or not page or (page.pk, reference.heading) in host.within:
                continue
            if (page.audience == Readership.EVERYONE or not self.in_public) and self._look_into(page, host.targets):
                self.embeds_left -= 1
                yield _Embed(host, number, page, reference.heading)

    def _look_into(self, page: Page, targets: Targets) -> bool:
        if page.pk not in self.looked_into and sum(len(it) for it, _ in self.looked_into.values()) < MOST_LOOKED_INTO:
            self.looked_into[page.pk] = self._with_slots(targets.written(page))
        return page.pk in self.looked_into

    def _embed(self, embeds: list[_Embed]) -> list[DrawnText]:
        pages = {each.page.pk: each.page for each in embeds}
        texts = [words for text, secrets in map(self.looked_into.__getitem__, pages) for words in (text, *secrets)]
        targets = Targets(self.member, texts, *pages.values())
        masked = {pk: Mask(targets, page).over(self.looked_into[pk][0]) for pk, page in pages.items()}
        made: list[DrawnText] = []
        for embed in embeds:
            secrets = self.looked_into[embed.page.pk][1]
            text, secret = _excerpt(masked[embed.page.pk], secrets, embed.heading)
            if text is not None and self.characters_left > 0:
                within = (*embed.host.within, (embed.page.pk, embed.heading))
                shown = embed.host.embeds[embed.gap] = DrawnText(draw(text, False), targets, embed.page, within, secret)
                _add_passages(shown, secrets, anchors=False)
                self.characters_left -= sum(len(each.drawing.text) for each in shown.with_passages())
                made += shown.with_passages()
        return made


def _add_passages(shown: DrawnText, secrets: list[str], *, anchors: bool) -> None:
    slots = set(SLOT.findall(shown.drawing.text)) if secrets and not shown.secret else set()
    for slot, words in enumerate(secrets):
        if anchors or str(slot) in slots:
            shown.passages[str(slot)] = DrawnText(draw(words, anchors), shown.targets, shown.page, shown.within, True)


def _excerpt(text: str, secrets: list[str], heading: str) -> tuple[str | None, bool]:
    """The section under the heading, and whether it comes from a secret passage."""
    if not heading:
        return text, False
    for at, each in enumerate((text, *secrets)):
        drawing = draw(each)
        if place := drawing.outline.find(heading):
            found = drawing.excerpt(place)
            return (found if at else _without_later_sections(found, secrets, place.depth)), at > 0
    return None, False


def _without_later_sections(section: str, secrets: list[str], depth: int) -> str:
    """Drops secret passages that begin a later section. Their headings were cut out, so did not end this one."""
    later = {str(slot) for slot, words in enumerate(secrets) if depth and re.match(f"#{{1,{depth}}} ", words)}
    return SLOT.sub(lambda slot: "" if slot[1] in later else slot[0], section)
