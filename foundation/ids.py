import secrets
from typing import Any

from django.db import models

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def random_id(length: int = 12) -> str:
    """An id that tells nothing of how many came before it."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(length))


def searchable(value: object) -> object:
    """Whatever a form sent as an id. Postgres would fail on a NUL, where it should find nothing."""
    return value.replace("\0", "?") if isinstance(value, str) else value


class IdField(models.CharField):
    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(searchable(value))
