from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import campaigns.groups.deleting
        import campaigns.jobs.actions
        import campaigns.mail.outbox
        import campaigns.recaps.searching
        import campaigns.schedule.happenings
        import campaigns.schedule.personal
        import campaigns.schedule.reminders
        import campaigns.schedule.series
        import campaigns.search.tasks
        import campaigns.stream.signouts
        import campaigns.vaults.exporting
        import campaigns.vaults.importing
        import campaigns.webhooks.delivery
        import campaigns.wiki.handouts
        import campaigns.wiki.purging
        import campaigns.wiki.searching  # noqa: F401
