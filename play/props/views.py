from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from characters.sheet.views import answer_field
from foundation.web.forms import InputsForm, valid
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to, render_live
from play.props import actions, visibility
from play.props.history import latest_steps
from play.state.props import Prop, Shown
from play.table.page import TablePage
from rules.inputs import Text, Values
from rules.refusal import Refusal

NAME = Text("name", "Name", help="Leave it empty to have one picked.")


@for_members("GET")
def shelf(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    found = visibility.find_kind(member, kind)
    context = {
        "kind": found,
        "props": visibility.views_for(member, visibility.known_to(member).filter(kind_slug=kind)),
        "form": InputsForm([NAME, *found.generation_inputs(member.campaign.rulebook)]),
    }
    return render_live(request, "play/props/shelf.html", "shelf", context)


@for_gms("POST")
def create(request: HttpRequest, member: Member, kind: str) -> HttpResponse:
    found = visibility.find_kind(member, kind)
    inputs = found.generation_inputs(member.campaign.rulebook)
    typed = valid(InputsForm([NAME, *inputs], request.POST))
    if "blank" in request.POST:
        made = actions.start_blank(member, found, typed["name"], key_of(request))
    else:
        made = actions.generate(member, found, typed["name"], Values.of(inputs, typed), key_of(request))
    return go_to(request, made)


@never_cache
@for_members("GET")
def page(request: HttpRequest, member: Member, kind: str, uid: str) -> HttpResponse:
    prop = get_object_or_404(visibility.known_to(member), kind_slug=kind, uid=uid)
    return render(request, "play/props/page.html", _context(member, prop))


@for_members("GET")
def live(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """Never answers 404, since an open page must be emptied when its prop is hidden or deleted."""
    prop = visibility.known_to(member).filter(uid=uid).first()
    return render(request, "play/props/body.html", _context(member, prop) if prop else {"gone": uid})


@for_gms("POST")
def save_field(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return answer_field(request, partial(actions.save_field, member, uid))


@for_gms("GET", "POST")
def tool(request: HttpRequest, member: Member, uid: str, tool_slug: str) -> HttpResponse:
    if request.method == "POST":
        subject = request.POST.get("subject", "")
        return done(f"{actions.use_tool(member, uid, tool_slug, subject, request.POST, key_of(request))}.")
    prop, subject = visibility.find(member, uid), request.GET.get("subject", "")
    chosen = prop.kind.tool(tool_slug)
    form = InputsForm(chosen.inputs(member.campaign.rulebook, prop.sheet, subject), auto_id="tool-%s")
    return render(request, "play/props/tool.html", {"tool": chosen, "subject": subject, "form": form})


@for_gms("POST")
def show(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if (shown := request.POST.get("shown", "")) not in Shown.values:
        raise Refusal("Choose who sees it.", field="shown")
    actions.show(member, uid, Shown(shown))
    return done()


@for_gms("POST")
def copy(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return go_to(request, actions.copy(member, uid, key_of(request)))


@for_gms("POST")
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    shelf_url = reverse("props", args=[member.campaign.slug, visibility.find(member, uid).kind_slug])
    actions.delete(member, uid)
    return go_to(request, shelf_url)


@for_gms("POST")
def retrace(request: HttpRequest, member: Member, uid: str, back: bool) -> HttpResponse:
    actions.retrace(member, uid, back=back)
    return done()


def _context(member: Member, prop: Prop) -> dict[str, object]:
    view = visibility.view_for(prop, member)
    context = {
        "prop": view,
        "paper": visibility.paper_for(view, member),
        "table": TablePage.of(member),
        "places": Shown.choices,
    }
    if member.is_gm:
        context |= {"faults": view.kind.faults(view.book, view.named), "steps": latest_steps(member, prop.uid)}
    return context
