import json
from typing import Any

from django.core.management import CommandParser, call_command
from django.db import transaction
from django.urls import reverse

from campaigns.core.campaigns import Campaign
from tablekeep.demo.accounts import Account, fresh_accounts
from tablekeep.demo.scripts import scripts
from tablekeep.demo.staging import stage
from tablekeep.hosting import locks
from tablekeep.management.site_command import SiteCommand

UNKNOWN = "signs in as before (`tablekeep demo` makes new passwords)"


class Command(SiteCommand):
    help = "Adds the sample campaigns, once, and prints their accounts with new passwords."
    stealth_options = ("address", "new_passwords")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, as_json: bool, address: str = "", new_passwords: bool = True, **options: Any) -> None:
        with locks.alone():
            call_command("migrate", interactive=False, verbosity=0)
            gm, *players = self.add_samples(new_passwords)
        if as_json:
            self.stdout.write(json.dumps({"gm": _fields(gm), "players": [_fields(each) for each in players]}))
            return
        self.stdout.write(f"A sample game is in play at {address}{reverse('table', args=[next(iter(scripts()))])}")
        self.stdout.write("Sign in as its GM, and as a player in a private window:")
        for role, account in [("GM", gm), *(("Player", each) for each in players)]:
            password = f"password {account.password}" if account.password else UNKNOWN
            self.stdout.write(f"    {role:<7} {account.user.username:<12} {password}")

    @transaction.atomic
    def add_samples(self, new_passwords: bool) -> list[Account]:
        accounts = fresh_accounts(new_passwords=new_passwords)
        for slug, script in scripts().items():
            if not Campaign.with_deleted.filter(slug=slug).exists():
                stage(slug, script, [account.user for account in accounts])
        return accounts


def _fields(account: Account) -> dict[str, str]:
    return {"username": account.user.username, "password": account.password}
