from collections.abc import Sequence

from campaigns.log.journal import Journal
from foundation.registry import Hook
from rules.rulebook import Rulebook

# The campaign's rulebook is still the old one. It is given the new one, and the changed tables' titles that players
# may know.
TABLES_CHANGING: Hook[[Journal, Rulebook, Sequence[str]]] = Hook()
