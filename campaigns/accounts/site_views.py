"""The administrator's pages."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.accounts import administrator_only, user_of
from campaigns.accounts import actions
from campaigns.accounts.forms import StorageForm
from campaigns.accounts.reset_links import reset_path
from campaigns.core.users import Site, User
from foundation.web import links
from foundation.web.forms import valid
from foundation.web.responses import done

ACCOUNTS_A_PAGE = 50


@administrator_only
@require_safe
def site(request: HttpRequest) -> HttpResponse:
    accounts = Paginator(User.objects.order_by("folded_username"), ACCOUNTS_A_PAGE).get_page(request.GET.get("page"))
    chosen = Site.current()
    context = {"accounts": accounts, "open_to_all": chosen.open_to_all, "sends_mail": settings.SENDS_MAIL}
    context["storage"] = StorageForm(initial={"megabytes": chosen.storage_megabytes})
    return render(request, "account/site.html", context)


@administrator_only
@require_POST
def set_signup(request: HttpRequest) -> HttpResponse:
    open_to_all = request.POST.get("open") == "yes"
    actions.set_open_to_all(open_to_all)
    messages.success(request, "Anyone can now sign up." if open_to_all else "Signing up now needs an invitation.")
    return redirect("site")


@administrator_only
@require_POST
def set_storage(request: HttpRequest) -> HttpResponse:
    megabytes = valid(StorageForm(request.POST))["megabytes"]
    actions.set_storage(megabytes)
    return done(f"Each campaign now has {megabytes:,} MB for pictures.")


@administrator_only
@require_POST
@never_cache
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    account = get_object_or_404(User, id=user_id, is_active=True)
    link = links.public_url(request, reset_path(account))
    return render(request, "account/reset_link.html", {"account": account, "link": link})


@administrator_only
@require_POST
def set_active(request: HttpRequest, user_id: int) -> HttpResponse:
    account = get_object_or_404(User, id=user_id)
    actions.set_active(user_of(request), account, active=request.POST.get("active") == "yes")
    messages.success(
        request, f"{account.username} can {'sign in again' if account.is_active else 'no longer sign in'}."
    )
    return redirect("site")


@administrator_only
@require_POST
def appoint(request: HttpRequest, user_id: int) -> HttpResponse:
    account = get_object_or_404(User, id=user_id, is_active=True)
    actions.appoint(account)
    messages.success(request, f"{account.username} is now an administrator.")
    return redirect("site")
