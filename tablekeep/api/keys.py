"""A request that carries an `Idempotency-Key` acts once, however often it is sent."""

import hashlib
from collections.abc import Callable
from typing import Annotated

from django.db import transaction
from django.http import HttpRequest
from ninja import Header

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log.models import Event
from foundation.db.locks import lock_account
from foundation.ids import random_id
from rules.refusal import Refusal

HEADER = "Idempotency-Key"
ABOUT = "Any text that is new for each action. If the same request is sent again with it, nothing is done twice."
Key = Annotated[str, Header(alias=HEADER, max_length=200, description=ABOUT)]


def once(request: HttpRequest, member: Member, key: str, action: Callable[[str], object]) -> str:
    """Runs the action once, and returns its stored key: a hash of the sender's key, then one of the request."""
    require_player(member)
    whose = _digest(f"{member.uid} {key or random_id(24)}".encode())
    stored = whose + _digest(request.path.encode() + b" " + request.body)
    if not key:
        action(stored)
        return stored
    with_key = Event.objects.filter(campaign=member.campaign_id, key__range=(whose + "0" * 32, whose + "f" * 32))
    with transaction.atomic():
        assert member.user_id
        lock_account(member.user_id)  # Concurrent requests with one key run in turn.
        earlier = with_key.values_list("key", flat=True).first()
        if earlier is None:
            action(stored)
        elif earlier != stored:
            raise Refusal("That key has been used for a different request.", field=HEADER)
    return stored


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:32]
