from collections.abc import Sequence

from campaigns.log.journal import Journal
from foundation.registry import Hook
from rules.rulebook import Rulebook

# Runs before a campaign's tables change, with the new rulebook and the changed titles that players may see.
TABLES_CHANGING: Hook[[Journal, Rulebook, Sequence[str]]] = Hook()
