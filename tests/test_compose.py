import re
import subprocess
from urllib.parse import urlsplit

import yaml

from tests.support.servers import ROOT, fresh_environment, run_command

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]


def make_secrets(folder):
    folder.mkdir(exist_ok=True)
    subprocess.run([ROOT / "deploy/make-secrets", folder], check=True)
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_every_lasting_service_has_a_health_check_and_declared_volumes():
    lasting = {name: service for name, service in SERVICES.items() if "restart" in service}
    assert set(lasting) == {"web", "worker", "beat", "postgres", "redis", "proxy"}
    for service in lasting.values():
        assert service["healthcheck"]["test"]
        for source, *_ in (volume.split(":") for volume in service["volumes"]):
            assert source in COMPOSE["volumes"] or (ROOT / source).is_file()


def test_web_worker_and_beat_share_their_settings_and_data_folder():
    for part in ("environment", "volumes"):
        assert SERVICES["web"][part] == SERVICES["worker"][part] == SERVICES["beat"][part]


def test_only_the_web_server_and_the_optional_proxy_are_published():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["web", "proxy"]
    assert SERVICES["proxy"]["profiles"] == ["https"]


def test_web_believes_the_proxys_address():
    proxy = SERVICES["proxy"]["networks"]["default"]["ipv4_address"]
    assert SERVICES["web"]["environment"]["FORWARDED_ALLOW_IPS"] == f"${{FORWARDED_ALLOW_IPS:-{proxy}}}"


def test_the_image_does_not_run_as_root():
    assert re.findall(r"^USER (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["tablekeep"]


def test_each_site_gets_passwords_of_its_own_and_keeps_them(tmp_path):
    first, again, other = (make_secrets(tmp_path / name) for name in ("one", "one", "other"))
    assert first == again
    passwords = {site[f"{service}-password"] for site in (first, other) for service in ("postgres", "redis")}
    assert [len(password) for password in passwords] == [64] * 4
    assert urlsplit(first["database-url"]).password == first["postgres-password"]
    assert first["redis.conf"] == f"requirepass {urlsplit(first['redis-url']).password}"
    assert set(re.findall(r"/secrets/([\w.-]+)", str(SERVICES))) == set(first)


def test_settings_are_read_from_the_files_that_compose_names(tmp_path):
    made = make_secrets(tmp_path)
    named = {name: path for name, path in SERVICES["web"]["environment"].items() if name.endswith("_FILE")}
    files = {name: path.replace("/secrets", str(tmp_path)) for name, path in named.items()}
    shown = run_command(fresh_environment(tmp_path, **files), "diffsettings").stdout
    assert f"'PASSWORD': '{made['postgres-password']}'" in shown
    assert f"CELERY_BROKER_URL = '{made['redis-url']}'" in shown
