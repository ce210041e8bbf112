from typing import Any

from campaigns.core.campaigns import Campaign
from lore.search.indexing import rebuild
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Builds every campaign's search index afresh. The site can stay up."

    def handle(self, **options: Any) -> None:
        for campaign in Campaign.objects.order_by("slug"):
            rebuild(campaign)
            self.stdout.write(f"Indexed {campaign.slug}")
