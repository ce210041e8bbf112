from foundation.registry import Hook
from lore.recaps.models import Recap

# Its `public_text` has no secret passages.
RECAP_PUBLISHED: Hook[[Recap]] = Hook()
