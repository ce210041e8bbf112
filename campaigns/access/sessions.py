"""Django's sessions, in the database. Every request loads one, so that is done without the ORM."""

from copy import deepcopy
from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from foundation.db.lookups import rows_where


class SessionStore(db.SessionStore):  # The class's name is part of each session's signature.
    def load(self) -> dict[str, Any]:
        for session in rows_where(Session, session_key=self.session_key or ""):
            if session.expire_date > timezone.now():
                return deepcopy(_decoded(session.session_data))
        return super().load()


@lru_cache(500)
def _decoded(signed: str) -> dict[str, Any]:
    return SessionStore().decode(signed)
