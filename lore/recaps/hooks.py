from foundation.registry import Hook
from lore.recaps.models import Recap

# Runs when a recap is published. Use its `public_text`, which has no secret passages.
RECAP_PUBLISHED: Hook[[Recap]] = Hook()
