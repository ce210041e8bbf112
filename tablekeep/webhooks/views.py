from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.responses import go_to, render_live
from tablekeep.webhooks.actions import configuring
from tablekeep.webhooks.forms import WebhookForm


@for_gms("GET")
def page(request: HttpRequest, member: Member) -> HttpResponse:
    return render_live(request, "webhooks/page.html", "state", _context(member))


@for_gms("POST")
def save(request: HttpRequest, member: Member) -> HttpResponse:
    configuring.set_webhook(member, **valid(WebhookForm(request.POST)))
    messages.success(request, "The webhook is saved.")
    return go_to(request, reverse("webhook", args=[member.campaign.slug]))


@for_gms("POST")
def test(request: HttpRequest, member: Member) -> HttpResponse:
    configuring.send_test(member)
    return render(request, "webhooks/page.html#state", _context(member))


@for_gms("POST")
def remove(request: HttpRequest, member: Member) -> HttpResponse:
    configuring.remove_webhook(member)
    messages.success(request, "The webhook is removed.")
    return redirect("webhook", member.campaign.slug)


def _context(gm: Member) -> dict[str, object]:
    if not (webhook := configuring.webhook_of(gm).first()):
        return {"form": WebhookForm()}
    form = WebhookForm(initial={name: getattr(webhook, name) for name in ("rolls", "recaps", "reminders")})
    form.fields["url"].label = "New address"
    if not webhook.dead:
        form.fields["url"].help_text = "Leave this empty to keep the present one, which is never shown again."
    return {"form": form, "webhook": webhook, "waiting": webhook.posts.exists()}
