"""Fault drills under load, on servers of their own on loopback. See docs/faults.md."""

import argparse
import os
import resource
import signal
import tempfile
from contextlib import ExitStack
from pathlib import Path

import django

from benchmarks.faults.services import Postgres, Redis
from tests.support.servers import fresh_environment


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", nargs="*", help="such as restart_redis (default: all)")
    parser.add_argument("--tables", type=int, default=200, help="of six browsers each")
    parser.add_argument("--rate", type=int, default=40, help="writes a second")
    parser.add_argument("--seconds", type=float, default=5, help="that a fault lasts")
    parser.add_argument("--rounds", type=int, default=6, help="of the drills that watch memory")
    parser.add_argument("--sqlite", action="store_true", help="one process, with no Postgres or Redis")
    return parser.parse_args()


def set_up_django(data: Path, postgres: Postgres | None, redis: Redis | None) -> None:
    """No setting of the caller's survives, so that no drill can reach a real site."""
    environment = fresh_environment(data, DJANGO_SETTINGS_MODULE="benchmarks.faults.settings")
    if postgres and redis:
        environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    os.environ.clear()
    os.environ.update(environment)
    data.mkdir()
    django.setup()


def drill(asked: argparse.Namespace, postgres: Postgres | None, redis: Redis | None) -> None:
    from benchmarks.faults import drills, running, site  # They need the models.

    known = {each.__name__: each for each in (drills.ON_POSTGRES if postgres else drills.ON_SQLITE)}
    if unknown := set(asked.drills) - set(known):
        raise SystemExit(f"There is no drill called {unknown.pop()} here. Choose from {', '.join(known)}.")
    size = site.Size(asked.tables, asked.rate, asked.seconds, asked.rounds)
    with site.running_site(size, postgres, redis) as target:
        print(f"{len(target.crowd.browsers):,} browsers, {size.rate} writes a second", flush=True)
        for name in asked.drills or known:
            print(f"{name}: {running.run(known[name], target)}", flush=True)


def main() -> None:
    asked = arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Its servers end with it.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 12 * asked.tables + 2000), most_files))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablekeep-faults-")))
        folder.chmod(0o711)  # Postgres may run as another user.
        postgres = None if asked.sqlite else stack.enter_context(Postgres(folder / "postgres"))
        redis = None if asked.sqlite else stack.enter_context(Redis(folder / "redis"))
        set_up_django(folder / "data", postgres, redis)
        drill(asked, postgres, redis)


main()
