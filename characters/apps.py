from datetime import timedelta

from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from campaigns.core.cache import CACHED
        from campaigns.houserules.hooks import TABLES_CHANGING
        from campaigns.log.journaled import JOURNALED
        from campaigns.members.hooks import SEAT_LOST
        from characters.core.models import Character
        from characters.roster.actions.deleting import purge_characters
        from characters.roster.actions.ownership import end_loans_to
        from characters.sheet.actions.pinning import pin_sheets
        from characters.transfers.actions import drop_arrivals_of
        from characters.wizard.rule_changes import note_on_drafts
        from foundation.background.tasks import TASKS, Task

        CACHED.add(Character)
        JOURNALED.add(Character)
        SEAT_LOST.add(end_loans_to, drop_arrivals_of)
        TABLES_CHANGING.add(pin_sheets, note_on_drafts)
        TASKS.add(Task(purge_characters, every=timedelta(hours=1)))
