"""Django finds an app's models here; each is defined beside its topic."""

from characters.core.models import Character
from characters.transfers.models import Arrival
from characters.wizard.models import Draft

__all__ = ["Arrival", "Character", "Draft"]
