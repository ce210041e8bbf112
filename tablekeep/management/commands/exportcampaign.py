from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.core.users import User
from rules.refusal import Refusal
from tablekeep.archive.exporting import export
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Writes all that a campaign's GM may see of it, with its pictures, to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="as in the campaign's address, /c/SLUG/")
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", metavar="USERNAME", help="whose view it is; by default, the first GM to join")

    def handle(self, *args: Any, slug: str, file: Path, gm: str | None, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file. Name one, such as campaign.zip.")
        seat = _seat(slug, gm)
        manifest = export(seat, file)
        self.stdout.write(f"Exported {seat.campaign.name} to {file}, as {seat.name} sees it: {manifest.summary}.")


def _seat(slug: str, username: str | None) -> Member:
    if not (campaign := Campaign.objects.filter(slug=slug).first()):
        raise Refusal(f"There is no campaign “{slug}”. A slug is the part of its address after /c/.")
    gms = campaign.member_set.current().filter(role=Role.GM, user__isnull=False)
    if not (seat := (gms.filter(user__in=User.objects.named(username)) if username else gms).first()):
        raise Refusal(f"{campaign.name} has no GM{f' called “{username}”' if username else ''}.")
    return seat
