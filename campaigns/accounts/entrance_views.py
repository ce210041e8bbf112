"""Sign-in, sign-up and password reset: allauth's views, adapted to who may sign up and whether mail works."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import complete_signup
from django.conf import settings
from django.contrib import auth
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.accounts import actions, signup
from campaigns.accounts.forms import SignUpForm
from campaigns.core.users import User


class SignInView(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(
            may_sign_up=signup.may_sign_up(self.request),
            awaits_setup=not User.objects.administrators().exists(),
            **kwargs,
        )


class SignUpView(allauth.SignupView):  # type: ignore[misc]
    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=403)

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            user = self.make_account(form)
        except IntegrityError:  # The same name was sent twice at once.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)
        return complete_signup(self.request, user, settings.ACCOUNT_EMAIL_VERIFICATION, self.get_success_url())

    def make_account(self, form: SignUpForm) -> User:
        user: User = form.save(self.request)
        return user


class SetUpView(SignUpView):
    template_name = "account/setup.html"

    def dispatch(self, request: HttpRequest, token: str) -> Any:
        if request.user.is_authenticated and self.is_open():
            auth.logout(request)  # Someone who has been trying the demo.
        return super().dispatch(request)

    def is_open(self) -> bool:
        return signup.is_setup_token(self.kwargs["token"])

    def closed(self) -> HttpResponse:
        return render(self.request, "account/setup_closed.html", status=404)

    def make_account(self, form: SignUpForm) -> User:
        return actions.make_first_administrator(self.kwargs["token"], lambda: form.save(self.request))


class AskForResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "account/password_reset_without_mail.html")
        return super().dispatch(request)
