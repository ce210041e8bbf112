import pytest

from campaigns.log import wakeups


@pytest.mark.parametrize(("subscribed", "listeners", "alone"), [(True, 1, True), (True, 2, False), (False, 1, False)])
def test_a_process_is_alone_only_if_the_one_listener_is_itself_and_asks_again_in_a_second(
    subscribed, listeners, alone, monkeypatch
):
    company = wakeups.Company()
    company.subscribed = subscribed
    monkeypatch.setattr(wakeups, "monotonic", lambda: 100)
    company.heard_by(listeners)
    assert company.alone is alone
    monkeypatch.setattr(wakeups, "monotonic", lambda: 101)
    assert not company.alone
