"""Django finds an app's models here; each is defined beside its topic."""

from play.encounters.models import Encounter
from play.loot.models import Stash
from play.moves.models import Run
from play.preparation.models import Preparation
from play.props.models import Prop
from play.random_tables.models import RandomTable
from play.scenes.models import Scene, Token
from play.talk.models import SavedRoll

__all__ = ["Encounter", "Preparation", "Prop", "RandomTable", "Run", "SavedRoll", "Scene", "Stash", "Token"]
