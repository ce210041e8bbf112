import logging
import socket
from contextlib import nullcontext
from io import StringIO
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import connection
from django.urls import reverse

from campaigns.accounts.actions import issue_setup_token
from foundation.web.links import is_local
from tablekeep import celery
from tablekeep.backups import restoring
from tablekeep.backups.writing import applied_migrations
from tablekeep.hosting import addresses, locks
from tablekeep.management.site_command import SiteCommand
from tablekeep.serving import server

logger = logging.getLogger(__name__)

# The blocks are the QR code's light squares, so the colours are forced, or a light terminal would invert it.
WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


class Command(SiteCommand):
    help = "Prepares the data folder and the database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network (default: 127.0.0.1)")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
        parser.add_argument("--demo", action="store_true", help="adds the sample campaigns and prints their accounts")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        with self.listen(host, port) as listener:
            port = listener.getsockname()[1]
            direct = [f"http://{name}:{port}" for name in addresses.hosts_to_show(host)]
            settings.ALLOWED_HOSTS += addresses.hosts_to_allow(host)
            settings.ROOM_URL = "" if is_local(direct[0]) else direct[0]
            with locks.alone():
                restoring.clear_up()
                self.prepare()
                addresses.note_served(direct[0])
                locks.mark_running("web")
                self.announce([settings.PUBLIC_URL] if settings.PUBLIC_URL else direct, demo=demo)
            with_redis = "with" if settings.REDIS_URL else "without"
            logger.info("Serving %s, port %d, on %s %s Redis.", host, port, connection.display_name, with_redis)
            with nullcontext() if settings.REDIS_URL else celery.embedded():
                server.run(listener)
        logger.info("Stopped.")
        server.exit_soon()

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            return server.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from None

    def prepare(self) -> None:
        str(settings.SECRET_KEY)  # Makes it now, so that a folder that cannot be written stops the start.
        before = len(applied_migrations())
        call_command("migrate", interactive=False, verbosity=0)
        if applied := len(applied_migrations()) - before:
            logger.info("Migrations applied to the database: %d.", applied)
        if not settings.DEBUG:
            call_command("collectstatic", interactive=False, verbosity=0)

    def announce(self, found_at: list[str], *, demo: bool) -> None:
        address, *others = found_at
        self.stdout.write(f"Tablekeep is at {address}/")
        for other in others:
            self.stdout.write(f"        also at {other}/")
        if not is_local(address):
            self.draw_code(f"{address}/")
        if demo:
            call_command("demo", address=address, new_passwords=False, stdout=self.stdout)
        if token := issue_setup_token():
            self.stdout.write("Make the first account, which administers the site, at this one-time link:")
            self.stdout.write(f"    {address}{reverse('account_setup', args=[token])}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.flush()

    def draw_code(self, address: str) -> None:
        drawing = StringIO()
        segno.make_qr(address).terminal(drawing, compact=True)
        for line in drawing.getvalue().splitlines():
            self.stdout.write("    " + (WHITE_ON_BLACK.format(line) if self.stdout.isatty() else line))
        self.stdout.write("Phones can scan that. A new player needs the code of an invitation, under Members.")
