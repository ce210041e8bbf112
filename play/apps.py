from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        import play.clock.passing
        import play.deletions
        import play.encounters.watching
        import play.loot.happenings
        import play.loot.revaluing
        import play.moves.happenings
        import play.preparation.actions
        import play.preparation.searching
        import play.props.happenings
        import play.random_tables.happenings
        import play.random_tables.links
        import play.random_tables.searching
        import play.talk.happenings  # noqa: F401
