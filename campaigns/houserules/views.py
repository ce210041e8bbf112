from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from rules.inputs import Flag, Input, Pick, Values
from rules.reference.views import reference_to


@for_members("GET")
def campaign_rules(request: HttpRequest, member: Member) -> HttpResponse:
    book = member.campaign.rulebook
    chosen = [("Setting", member.campaign.setting_label)] if member.campaign.setting_label else []
    chosen += [(option.label, _in_words(option, book.options)) for option in book.game.options_for(book)]
    return render(request, "reference/campaign.html", reference_to(book, as_gm=member.is_gm) | {"chosen": chosen})


def _in_words(option: Input, values: Values) -> str:
    if isinstance(option, Flag):
        return "Yes" if values.flag(option.name) else "No"
    text = values.text(option.name)
    return next((each.label for each in option.options if each.id == text), "") if isinstance(option, Pick) else text
