from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from campaigns.core.users import User


def reset_path(user: User) -> str:
    """Works until the password changes, the user signs in, or PASSWORD_RESET_TIMEOUT passes."""
    token = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), token])
