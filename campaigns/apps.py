from datetime import timedelta

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from campaigns.access.receipts import note_sign_out
        from campaigns.accounts.adapter import forgive_wrong_passwords
        from campaigns.clock.events import ClockSet
        from campaigns.clock.models import Clock
        from campaigns.clock.regions import CLOCK
        from campaigns.core.cache import CACHED
        from campaigns.core.campaigns import Campaign
        from campaigns.core.members import Member
        from campaigns.lifecycle.actions import deleting
        from campaigns.log.events import EVENT_BODIES, AccessChanged, Notice, Quiet
        from campaigns.log.journaled import JOURNALED
        from campaigns.log.models import Event
        from campaigns.schedule.actions import personal, reminders, repeating
        from campaigns.schedule.events import Scheduled
        from campaigns.stream.regions import REGIONS
        from campaigns.stream.signouts import end_streams
        from foundation.background.tasks import TASKS, Task
        from foundation.jobs.types import JOB_TYPES

        CACHED.add(Campaign, Event, Member)
        EVENT_BODIES.add(AccessChanged, ClockSet, Notice, Quiet, Scheduled)
        JOURNALED.add(Clock, Event)
        JOB_TYPES.add(deleting.PurgeCampaigns)
        REGIONS.add(CLOCK)
        TASKS.add(
            Task(deleting.purge_campaigns, every=timedelta(hours=1)),
            Task(reminders.remind, every=timedelta(minutes=5)),
            Task(repeating.extend_all, every=timedelta(days=1)),
        )
        password_reset.connect(forgive_wrong_passwords)
        user_logged_in.connect(personal.adopt_browser_zone)
        user_logged_out.connect(end_streams)
        user_logged_out.connect(note_sign_out)
