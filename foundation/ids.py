import secrets
from typing import Any

from django.db import models

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def random_id(length: int = 12) -> str:
    """A random id, so that it does not reveal how many rows exist."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(length))


def searchable(value: object) -> object:
    """Replaces NUL in a submitted id, so that Postgres finds nothing instead of raising an error."""
    return value.replace("\0", "?") if isinstance(value, str) else value


class IdField(models.CharField):
    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(searchable(value))
