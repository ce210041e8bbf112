from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        import characters.links
        import characters.pinning
        import characters.roster.deleting
        import characters.roster.hands
        import characters.searching
        import characters.travel.actions
        import characters.wizard.rule_changes  # noqa: F401
