"""Django finds an app's models here; each is defined beside its topic."""

from play.chat.models import SavedRoll
from play.display.models import Display, Pairing
from play.loot.models import Stash
from play.people.models import PageOrigin
from play.preparation.models import Preparation
from play.random_tables.models import RandomTable
from play.state.encounters import Encounter
from play.state.explorations import Exploration
from play.state.props import Prop
from play.state.runs import Run
from play.state.scenes import Scene, Token

__all__ = [
    "Display",
    "Encounter",
    "Exploration",
    "PageOrigin",
    "Pairing",
    "Preparation",
    "Prop",
    "RandomTable",
    "Run",
    "SavedRoll",
    "Scene",
    "Stash",
    "Token",
]
