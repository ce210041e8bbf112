"""What a live region can follow. A template names these in `data-topics`, and an action in `journal.refresh`."""

from enum import StrEnum
from typing import NewType

RowTopic = NewType("RowTopic", str)


class Topic(StrEnum):
    APPEARANCES = "appearances"
    BESTIARY = "bestiary"
    CALENDAR = "calendar"
    CAMPAIGN = "campaign"
    CHARACTERS = "characters"
    CLUES = "clues"
    DISPLAYS = "displays"
    FIGHT = "fight"
    HANDOUTS = "handouts"
    INVITATIONS = "invitations"
    LOOT = "loot"
    MEMBERS = "members"
    MODIFIERS = "modifiers"
    NOTES = "notes"
    ONLINE = "here"
    PANEL = "panel"
    PREPARATION = "preparation"
    PROGRESS_CLOCKS = "progress-clocks"
    PROPS = "props"
    RANDOM_TABLES = "random-tables"
    RECAPS = "recaps"
    RULE_TABLES = "tables"
    SCENE = "scene"
    SCHEDULE = "schedule"
    SESSION = "session"
    UNDO_BUTTONS = "steps"
    WIKI = "wiki"
    # This concerns only the sender's browser, and is sent with `outdating`.
    SAVED_ROLLS = "saved-rolls"
    # These name one row, as in `Topic.CHARACTER.of(uid)`.
    CHARACTER = "character"
    ENTRY = "entry"
    PROP = "prop"

    def of(self, uid: str) -> RowTopic:
        return RowTopic(f"{self}:{uid}")
