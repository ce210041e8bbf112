from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from campaigns.stream import wakeups


@receiver(user_logged_out)
def end_streams(request: HttpRequest, **_: object) -> None:
    if key := request.session.session_key:
        wakeups.send(wakeups.Wakeup(signed_out=wakeups.fingerprint(key)))
