"""A user's own account."""

from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import get_text_list

from campaigns.access.accounts import user_of
from campaigns.accounts import actions
from campaigns.accounts.forms import ChangePasswordForm, DetailsForm


@login_required
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = DetailsForm(user, request.POST or None)
    if form.is_valid():
        others = actions.change_details(user, name=form.cleaned_data["name"], email=form.cleaned_data["email"])
        messages.success(request, "Your details are saved.")
        if others:
            names = get_text_list([f"{seat.name} in {seat.campaign.name}" for seat in others], "and")
            messages.warning(request, f"You go by {names}. You can change that under a campaign’s Members.")
        return redirect("account")
    return render(request, "account/account.html", {"form": form})


@login_required
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST or None)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, form.user)
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return redirect("account")
    return render(request, "account/password_change.html", {"form": form})
