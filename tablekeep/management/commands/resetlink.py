from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from campaigns.accounts.reset_links import reset_path
from campaigns.core.users import User
from tablekeep.hosting import addresses
from tablekeep.management.site_command import SiteCommand


class Command(SiteCommand):
    help = "Prints a one-time link with which a user chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.named(username).filter(is_active=True).first()
        if user is None:
            raise CommandError(f"No active account is called {username}.")
        self.stdout.write((settings.PUBLIC_URL or addresses.last_served()) + reset_path(user))
