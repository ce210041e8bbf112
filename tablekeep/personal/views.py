from allauth.decorators import rate_limit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access.accounts import user_of
from campaigns.core.users import User
from foundation.jobs.actions import start
from foundation.web.keys import key_of
from tablekeep.personal import actions
from tablekeep.personal.download import DownloadData
from tablekeep.personal.forms import ClosingForm


@require_POST
@login_required
def download(request: HttpRequest) -> HttpResponse:
    return redirect(start(DownloadData, user_of(request), key=key_of(request)))


@login_required
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = ClosingForm(user, request.POST or None)
    if form.is_valid():
        actions.close(User.objects.get(pk=user.pk))
        auth.logout(request)
        messages.success(request, "Your account is deleted. Thank you for playing.")
        return redirect("account_login")
    return render(request, "account/delete.html", {"form": form, "consequences": actions.consequences_for(user)})
