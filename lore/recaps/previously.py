"""The story of a session, to be held up as the next one begins."""

import re

from campaigns.core.sessions import GameSession
from lore.recaps.drafting import STORY, TALLIES, WHO_CAME, draft_of
from lore.recaps.models import Recap
from lore.wiki.passages import part

# What a draft puts around the story. Anything else that stands there is the GM's own, and stays.
TRIMMINGS = re.compile(
    rf"^(?:{re.escape(WHO_CAME)}.*|## {STORY}|### Scene \d+ *|- *|## (?:{'|'.join(TALLIES.values())})(?:\n+- .*)+)$",
    re.MULTILINE,
)


def story_of(session: GameSession) -> str:
    """From its published recap, or else from its log. It has no secret, since a GM's unpublished draft is not used."""
    recap: Recap | None = getattr(session, "recap", None)
    text = recap.public_text if recap and recap.published_at else part(draft_of(session)).text
    return TRIMMINGS.sub("", text).strip() or f"Nothing was noted in session {session.number}."
