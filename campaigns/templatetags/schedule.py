from django import template
from django.template import RequestContext

from campaigns.schedule.views import coming_context, next_context

register = template.Library()


@register.inclusion_tag("schedule/next.html", takes_context=True)
def next_evening(context: RequestContext) -> dict[str, object]:
    """A live card with the next evening and its answers, in two queries."""
    return next_context(context.request, context["member"])


@register.inclusion_tag("schedule/coming.html", takes_context=True)
def coming_evenings(context: RequestContext) -> dict[str, object]:
    member = context["member"]
    return coming_context(context.request, member) | {"member": member, "campaign": member.campaign}
