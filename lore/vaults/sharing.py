"""What a player would see of an imported page if it were the only one shared. Needs no database."""

from dataclasses import replace

from campaigns.core.members import Member, Role
from lore.wiki.linkables import Directory, Linkable
from lore.wiki.masking import Mask
from lore.wiki.models import Page
from lore.wiki.references import Reference, key_for
from lore.wiki.targets import Targets


def open_text(page: Page) -> str:
    return Mask(_OnePage(page), page).over(page.text)


class _OnePage(Targets):
    def __init__(self, shared: Page) -> None:
        super().__init__(Member(role=Role.PLAYER))
        self.shared, self.keys = shared, {f"~{shared.uid}", *map(key_for, [shared.title, *shared.aliases])}

    def page(self, reference: Reference, source: Page | None) -> tuple[Page | None, str]:
        return self.shared if reference.key in self.keys else None, reference.name

    def knows_as(self, page: Page, name: str) -> bool:
        return key_for(name) in self.keys

    def directory(self, linkable: Linkable) -> Directory:
        return Directory(replace(linkable, visible_to=lambda member: (), former_names=lambda member: ()), self.member)
