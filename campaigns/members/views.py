import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from campaigns.members.actions import inviting, seating
from campaigns.members.forms import InvitationForm, NameForm, RoleForm
from campaigns.members.models import Invitation
from campaigns.members.roster import roster_of
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.links import is_local, public_url, site_url
from foundation.web.responses import done, go_to


@for_members("GET")
def members(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "roster": roster_of(member.campaign),
        "name_form": NameForm(initial={"name": member.name}),
        "invitation_form": InvitationForm(),
        "links": _links(request, member) if member.is_gm else [],
        "links_are_local": is_local(site_url(request)),
    }
    return render(request, "campaigns/members.html", context)


@for_members("GET")
def roster(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/roster.html", {"roster": roster_of(member.campaign)})


@for_gms("POST")
def change_role(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    seating.change_role(member, uid, valid(RoleForm(request.POST))["role"], key_of(request))
    return done("The role is changed.")


@for_gms("POST")
def hand_over(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    seating.hand_over(member, uid, key_of(request))
    return done("You are now a player.")


@for_gms("POST")
def remove(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    removal = seating.remove(member, uid, key_of(request))
    if not removal.links_ended or member.campaign.archived_at:
        return done("Removed. Their characters stay.")
    context = {"removal": removal, "form": InvitationForm(auto_id="new-link-%s")}
    return render(request, "campaigns/member_removed.html", context)


@for_members("POST")
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    seating.leave(member, key_of(request))
    messages.success(request, f"You have left {member.campaign.name}.")
    return go_to(request, reverse("home"))


@for_members("POST")
def rename(request: HttpRequest, member: Member) -> HttpResponse:
    seating.rename(member, valid(NameForm(request.POST))["name"], key_of(request))
    return done("Your name is saved.")


@for_gms("GET")
def open_invitations(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/invitations.html", {"links": _links(request, member)})


@for_gms("GET")
def invitation_code(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.open(), campaign=member.campaign, uid=uid)
    address = public_url(request, invitation.get_absolute_url())
    code = segno.make_qr(address, error="M").svg_inline(light="#fff", omitsize=True)
    context = {"invitation": invitation, "address": address, "code": code, "links_are_local": is_local(address)}
    return render(request, "campaigns/invitation_code.html", context)


@for_gms("POST")
def invite(request: HttpRequest, member: Member) -> HttpResponse:
    asked = valid(InvitationForm(request.POST))
    inviting.invite(member, asked["role"], asked["days"], key_of(request))
    return done("The link is ready to copy.")


@for_gms("POST")
def revoke(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    inviting.revoke(member, uid, key_of(request))
    return done("That link no longer works.")


def _links(request: HttpRequest, gm: Member) -> list[tuple[Invitation, str]]:
    still_open = Invitation.objects.open().filter(campaign=gm.campaign)
    return [(invitation, public_url(request, invitation.get_absolute_url())) for invitation in still_open]
