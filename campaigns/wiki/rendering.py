"""A campaign's Markdown as one member may see it: for pages, and for any other text that wants links and dice."""

import json
from collections.abc import Sequence
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from campaigns.members.models import Member
from campaigns.wiki import markdown
from campaigns.wiki.linkables import Linkable, sort_out
from campaigns.wiki.masking import Mask
from campaigns.wiki.models import Page, Picture
from campaigns.wiki.passages import Parted, part
from campaigns.wiki.references import Reference, anchor_for
from campaigns.wiki.targets import Targets
from rules.templatetags.interface import icon


def render(member: Member, text: str | Parted, *, page: Page | None = None, usable: bool = True) -> SafeString:
    """Secret passages reach GMs alone. It takes a query for each kind of thing named, however many are."""
    parted = part(text) if isinstance(text, str) else text
    shown, secrets = _with_slots(parted) if member.is_gm else (parted.text, [])
    targets = Targets(member, [shown, *secrets], page)
    body = markdown.parse(Mask(targets, page).over(shown))
    return _Drawing(targets, usable and member.plays, body, [markdown.parse(each.strip()) for each in secrets]).html()


def inline_passage(words: str) -> SafeString:
    return format_html('<span class="passage">{}{}</span>', icon("lock", "Secret:"), words)


def _with_slots(parted: Parted) -> tuple[str, list[str]]:
    """Passages are read apart from what surrounds them, or a player could wrap one in a link to their own site."""
    pieces, secrets = list[str](), list[str]()
    for words, secret in parted.pieces():
        slot = f"%%{len(secrets)}%%"
        pieces.append((f"\n\n{slot}\n\n" if "\n" in words else slot) if secret else words)
        secrets += [words] * secret
    return "".join(pieces), secrets


class _Drawing:
    def __init__(self, targets: Targets, usable: bool, body: list[Token], secrets: list[list[Token]]) -> None:
        self.targets, self.member, self.usable, self.body = targets, targets.member, usable, body
        self.slug = self.member.campaign.slug
        self.undrawn = {str(place): tokens for place, tokens in enumerate(secrets)}
        self.picture_uids = markdown.pictures_in([token for tokens in (body, *secrets) for token in tokens])

    def html(self) -> SafeString:
        drawn = self._drawn(self.body)
        # One that stood in code or in a link has no place of its own.
        strays = [format_html('<div class="passage">{}</div>', self._drawn(each)) for each in self._take_undrawn()]
        return format_html('<div class="prose written">{}{}</div>', drawn, mark_safe("".join(strays)))

    def _take_undrawn(self) -> list[list[Token]]:
        strays, self.undrawn = list(self.undrawn.values()), {}
        return strays

    def _drawn(self, tokens: Sequence[Token]) -> SafeString:
        for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if opening.type == "paragraph_open" and markdown.SLOT.fullmatch(inline.content) and inline.children:
                opening.hidden = closing.hidden = inline.children[0].block = True
        drawers = {"reference": self._link, "roll": self._roll, "image": self._picture, "secret": self._secret}
        for token in markdown.walk(tokens):
            if draw := drawers.get(token.type):
                token.type, token.content = "html_inline", draw(token)
        html: str = markdown.parser.renderer.render(tokens, markdown.parser.options, {})
        html = html.replace("<table>", '<div class="table-scroll" tabindex="0"><table class="table">')
        return mark_safe(html.replace("</table>", "</table></div>"))

    def _secret(self, token: Token) -> str:
        tokens = self.undrawn.pop(token.content, [])
        if token.block or len(tokens) != 3 or tokens[0].type != "paragraph_open":
            return format_html('<div class="passage">{}</div>', self._drawn(tokens))
        tokens[0].hidden = tokens[2].hidden = True
        return inline_passage(self._drawn(tokens))

    def _roll(self, token: Token) -> str:
        expression, _, label = (each.strip() for each in token.content.partition("|"))
        sent = {"expression": f"{expression} # {label}" if label and "#" not in expression else expression}
        return self._button(reverse("roll", args=[self.slug]), label or expression, "dice", sent)

    def _button(self, address: str, label: str, drawing: str, sent: dict[str, str]) -> str:
        if not self.usable:
            return format_html('<span class="rollable">{}{}</span>', icon(drawing), label)
        button = '<button type="button" class="rollable" hx-post="{}" hx-vals="{}" hx-swap="none">{}{}</button>'
        return format_html(button, address, json.dumps(sent), icon(drawing, "Roll"), label)

    def _picture(self, token: Token) -> str:
        source = str(token.attrs["src"])
        words = markdown.SLOT.sub("", token.content)
        if (uid := source.removeprefix(markdown.PICTURE)) in self.pictures:
            return self._upload(uid, words or "Picture")
        if source.startswith(("https://", "http://")):  # No page calls another host.
            return format_html('<a href="{}">{} {}</a>', source, icon("image"), words or source)
        return format_html('<span class="unwritten">{} {}</span>', icon("image", "Missing picture:"), words)

    def _upload(self, uid: str, words: str) -> str:
        address, offer = reverse("wiki_picture", args=[self.slug, uid]), ""
        if self.member.is_gm and self.usable:
            button = '<button type="button" class="button small quiet" hx-get="{}" hx-target="#dialog">{} {}</button>'
            offer = format_html(
                button, reverse("handout_picture", args=[self.slug, uid]), icon("eye"), "Show this picture"
            )
        picture = '<span class="pictured"><a href="{0}"><img src="{0}" alt="{1}"></a>{2}</span>'
        return format_html(picture, address, words, offer)

    def _link(self, token: Token) -> str:
        linkable, reference = sort_out(Reference.read(token.content))
        if linkable:
            return self._link_elsewhere(linkable, reference)
        anchor = f"#{anchor_for(reference.heading)}" if reference.heading else ""
        if not reference.key:
            return format_html('<a href="{}">{}</a>', anchor, reference.label or reference.heading)
        page, name = self.targets.page(reference, self.targets.source)
        label = reference.label or (f"{name} › {reference.heading}" if anchor else name)
        if page:
            return format_html('<a href="{}{}">{}</a>', reverse("wiki_page", args=[self.slug, page.uid]), anchor, label)
        if not self.member.plays or (reference.label and not self.member.is_gm):
            return format_html('<span class="unwritten">{}</span>', label)
        address = f"{reverse('wiki_new', args=[self.slug])}?{urlencode({'title': reference.name})}"
        return format_html('<a class="unwritten" href="{}" title="Write this page">{}</a>', address, label)

    def _link_elsewhere(self, linkable: Linkable, reference: Reference) -> str:
        if not (target := self.targets.directory(linkable).find(reference.key)):
            return format_html('<span class="unwritten">{}</span>', reference.label or reference.name)
        if linkable.rolls:
            return self._button(target.address, reference.label or target.name, linkable.icon, {})
        return format_html('<a href="{}">{}</a>', target.address, reference.label or target.name)

    @cached_property
    def pictures(self) -> set[str]:
        shown = Picture.objects.visible_to(self.member).filter(uid__in=self.picture_uids)
        return set(shown.values_list("uid", flat=True))
