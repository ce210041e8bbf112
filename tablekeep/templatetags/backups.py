from django import template

from campaigns.core.users import Site
from tablekeep.backups import routine

register = template.Library()


@register.inclusion_tag("backups/card.html")
def backups_card() -> dict[str, object]:
    site = Site.current()
    return {"site": site, "trouble": routine.trouble(site)}


@register.inclusion_tag("backups/warning.html")
def backups_warning() -> dict[str, object]:
    return {"trouble": routine.trouble(Site.current())}
