from django import template

from campaigns.core.members import Member
from lore.occasions.models import Occasion
from lore.occasions.queries import on_page
from lore.wiki.visibility import PageView

register = template.Library()


@register.inclusion_tag("calendar/page_card.html")
def occasions_card(member: Member, page: PageView) -> dict[str, object]:
    occasions, more = on_page(member, page.uid) if page.may_have(Occasion) else ([], False)
    editable = member.is_gm and not member.campaign.archived_at
    return {"occasions": occasions, "more": more, "editable": editable, "slug": member.campaign.slug}
