from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.access.accounts import user_of
from campaigns.tokens import actions
from campaigns.tokens.forms import TokenForm
from foundation.web.forms import refusals_on
from foundation.web.links import site_url
from foundation.web.responses import require_safe_or_POST


@require_safe_or_POST
@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = user_of(request), TokenForm(request.POST or None), ""
    if form.is_valid():
        with refusals_on(form):
            secret = actions.issue(user, **form.cleaned_data)
    # The page is rendered directly, because a redirect would have to store the secret.
    context = {
        "form": TokenForm() if secret else form,
        "secret": secret,
        "tokens": user.api_tokens.all(),
        "site": site_url(request),
    }
    return render(request, "account/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    actions.revoke(user_of(request), token_id)
    messages.success(request, "The token no longer works.")
    return redirect("tokens")
