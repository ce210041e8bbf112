from django import template

from characters.wizard.models import Draft

register = template.Library()


@register.inclusion_tag("wizard/drafts.html", takes_context=True)
def my_drafts(context: template.Context) -> dict[str, object]:
    """Links back to the member's unfinished characters."""
    member = context["member"]
    drafts = Draft.objects.begun_by(member).defer("stored_record") if member.plays else ()
    return {"drafts": drafts, "campaign": member.campaign}
