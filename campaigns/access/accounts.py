"""Who is asking, on the pages outside campaigns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from campaigns.core.users import User


def user_of(request: HttpRequest) -> User:
    """For a view that requires a sign-in."""
    assert isinstance(request.user, User)
    return request.user


def administrator_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not user_of(request).is_superuser:
            raise PermissionDenied("Only the site's administrator can do that.")
        return view(request, **kwargs)

    return guarded
