import hashlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.core.users import User
from campaigns.tokens.models import ApiToken
from foundation.db.locks import lock_account
from foundation.ids import random_id
from rules.refusal import Refusal

MOST_TOKENS = 20
USE_NOTED_EVERY = timedelta(minutes=1)  # so that reading is not a write each time


@transaction.atomic
def issue(user: User, name: str, *, read_only: bool = False) -> str:
    """Returns the token's secret. Only its hash is stored, so it cannot be shown again."""
    lock_account(user.pk)
    names = list(user.api_tokens.values_list("name", flat=True))
    if name in names:
        raise Refusal("You already have a token of that name. Revoke it, or choose another name.", field="name")
    if len(names) >= MOST_TOKENS:
        raise Refusal(f"You can have {MOST_TOKENS} tokens. Revoke one first.")
    secret = f"tk_{random_id(44)}"
    user.api_tokens.create(name=name, digest=_digest(secret), ending=secret[-4:], read_only=read_only)
    return secret


def revoke(user: User, token_id: int) -> None:
    user.api_tokens.filter(pk=token_id).delete()


def present(secret: str) -> ApiToken | None:
    """Finds a valid token by its secret, and records when it was used."""
    token = ApiToken.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at > USE_NOTED_EVERY):
        ApiToken.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    # A token is too random to guess, so unlike a password it needs no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
