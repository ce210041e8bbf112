"""What must hold between real processes: mail reaches a mail server, and wrong passwords are counted once."""

import re

import pytest
from django.conf import settings

from campaigns.models import User
from tests.support.mailboxes import Mailbox
from tests.support.servers import Server, shared_environment, submit, wait_until


@pytest.mark.skipif(bool(settings.REDIS_URL), reason="The fault drills send mail through a worker")
def test_without_redis_a_thread_of_the_server_sends_the_mail(transactional_db):
    zoe = User.objects.create_user("Zoë", "zoe@example.org", "brass lantern gravity")
    with Mailbox() as mailbox, Server(shared_environment(EMAIL_URL=mailbox.url)) as server, server.client() as browser:
        submit(browser, "/accounts/password/reset/", email=zoe.email)
        [message] = wait_until(lambda: mailbox.to(zoe.email))
        assert message["Subject"] == "Reset your Tablekeep password"
        link = re.search(r"http\S+", message.get_content())[0]
        assert "Choose a new password" in browser.get(link, follow_redirects=True).text


@pytest.mark.skipif(not settings.REDIS_URL, reason="REDIS_URL is not set")
def test_wrong_passwords_are_counted_across_web_processes(transactional_db):
    with Server(shared_environment()) as one, Server(shared_environment()) as other:
        browsers = [one.client(), other.client()] * 3
        pages = [submit(browser, "/accounts/login/", login="nobody", password="guess") for browser in browsers]
    assert ["Too many wrong passwords" in page.text for page in pages] == [False] * 5 + [True]
