from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.accounts import user_of
from campaigns.core.users import User
from campaigns.schedule.actions import personal
from campaigns.schedule.feed import calendar_of
from campaigns.schedule.forms import PersonalForm
from campaigns.schedule.zones import browser_zone, reader_zone, zone_label
from foundation.web.links import public_url, site_url
from foundation.web.responses import require_safe_or_POST


@require_safe_or_POST
@login_required
@never_cache
def calendar(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    chosen = {"time_zone": reader_zone(request), "wants_reminders": user.wants_reminders}
    form = PersonalForm(request.POST or None, initial=chosen)
    form.fields["wants_reminders"].disabled = not settings.SENDS_MAIL
    if form.is_valid():
        personal.choose(user, **form.cleaned_data)
        messages.success(request, f"Saved. Times are shown in {zone_label(user.time_zone)}.")
        return redirect("calendar")
    feed = user.calendar_token and public_url(request, reverse("calendar_feed", args=[user.calendar_token]))
    here = browser_zone(request)
    context = {
        "form": form,
        "feed": feed,
        "subscription": f"webcal:{feed.partition(':')[2]}",
        "sends_mail": settings.SENDS_MAIL,
        "elsewhere": here not in ("", chosen["time_zone"]) and zone_label(here),
    }
    return render(request, "schedule/personal.html", context)


@require_POST
@login_required
def set_feed(request: HttpRequest, on: bool) -> HttpResponse:
    personal.set_feed(user_of(request), on=on)
    messages.success(request, "Your calendar’s address is ready." if on else "The address no longer works.")
    return redirect("calendar")


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    """A calendar cannot sign in, so the address is the secret."""
    user = get_object_or_404(User, calendar_token=token, is_active=True)
    site = site_url(request)
    return HttpResponse(calendar_of(user, site), content_type="text/calendar; charset=utf-8")
