"""A game's calculators, which answer as people type."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from foundation.web.forms import InputsForm, valid
from rules.inputs import Values
from rules.refusal import Refusal


@for_members("GET")
def calculator(request: HttpRequest, member: Member, calculator_slug: str) -> HttpResponse:
    book = member.campaign.rulebook
    chosen = next((each for each in book.game.calculators if each.slug == calculator_slug), None)
    if chosen is None:
        raise Http404
    inputs = chosen.inputs(book)
    if "answer" not in request.GET:
        form = InputsForm(inputs, prefix="calculator")
        return render(request, "play/table/calculator.html", {"calculator": chosen, "form": form})
    try:
        values = Values.of(inputs, valid(InputsForm(inputs, request.GET, prefix="calculator")))
        context: dict[str, object] = {"answers": chosen.work_out(book, values)}
    except Refusal as refusal:
        # Half-typed input is usual here, so the reason takes the answer's place and the focus stays put.
        context = {"problem": refusal.message}
    return render(request, "play/table/calculator.html#answers", context)
