from typing import Any

from allauth.account import forms as allauth
from django import forms

from campaigns.core.users import LONGEST_NAME, User
from foundation.web.forms import LineField

PASSWORD_HINT = "At least 8 characters. A few unrelated words make a good one."
EMAIL_HINT = "Used only to remind you of sessions, and to send you a link if you forget your password."
EXACT_TYPING = {"autocapitalize": "none", "spellcheck": "false"}


class Worded(forms.Form):
    """Puts our own labels and hints on one of allauth's forms."""

    wording: dict[str, tuple[str, str]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, hint) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, hint
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs |= EXACT_TYPING


class SignInForm(Worded, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": ("Username", ""), "password": ("Password", "")}


class SignUpForm(Worded, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": ("Username", "You sign in with this. Your group sees it too, until you choose another name."),
        "password1": ("Password", PASSWORD_HINT),
        "password2": ("Password again", ""),
        "email": ("Email address (optional)", EMAIL_HINT),
    }

    def clean_email(self) -> Any:
        User._meta.get_field("email").run_validators(self.cleaned_data["email"])  # allauth does not check its length.
        return super().clean_email()


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {
        "oldpassword": ("Current password", ""),
        "password1": ("New password", PASSWORD_HINT),
        "password2": ("New password again", ""),
    }


class AskForResetForm(Worded, allauth.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": ("Email address", "The one on your account.")}


class ResetPasswordForm(Worded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = {"password1": ("New password", PASSWORD_HINT), "password2": ("New password again", "")}


class DetailsForm(forms.Form):
    name = LineField(
        max_length=LONGEST_NAME,
        help_text="What your groups see, except where you have chosen another name under Members.",
    )
    email = forms.EmailField(label="Email address (optional)", max_length=254, required=False, help_text=EMAIL_HINT)
    password = forms.CharField(
        label="Current password",
        help_text="Needed only to change the address.",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"name": user.name, "email": user.email})
        self.user = user

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def clean_password(self) -> None:
        """Whoever sets the address can reset the password, so a borrowed browser must not be enough."""
        changing = self.cleaned_data.get("email", self.user.email) != self.user.email
        if changing and not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("Type your current password to change the address.")


class StorageForm(forms.Form):
    megabytes = forms.IntegerField(
        label="Megabytes of pictures for each campaign",
        help_text="Maps, portraits and handouts count. A campaign that is over keeps what it has, and can add no more.",
        min_value=1,
        max_value=1_000_000,
    )
