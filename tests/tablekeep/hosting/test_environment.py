import pytest

from tablekeep.hosting.environment import Environment


@pytest.mark.parametrize("url", ["hush", "mysql://u:hush@db/x", "postgres://u:hush/1@db/x", "postgres://u:hush[@db/x"])
def test_a_malformed_url_is_refused_without_quoting_it(monkeypatch, url):
    monkeypatch.setenv("SOME_URL", url)
    with pytest.raises(SystemExit, match="SOME_URL must look like postgres://") as refusal:
        Environment().service("SOME_URL", "postgres")
    assert "hush" not in str(refusal.value)


def test_a_setting_may_be_in_a_file_as_an_editor_saves_it(monkeypatch, tmp_path):
    monkeypatch.setenv("SOME_URL_FILE", str(tmp_path / "url"))
    with pytest.raises(SystemExit, match=r"SOME_URL_FILE names .* No such file"):
        Environment().service("SOME_URL", "redis")
    (tmp_path / "url").write_bytes(b"rediss://:p%2Fw@cache:6380/0\r\n")
    assert Environment().service("SOME_URL", "redis") == "rediss://:p%2Fw@cache:6380/0"


def test_a_number_that_is_not_one_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("SOME_FACTOR", "lots")
    with pytest.raises(SystemExit, match="SOME_FACTOR has a value"):
        Environment().int("SOME_FACTOR", 1)
