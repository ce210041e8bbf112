from django.http import HttpRequest

from campaigns.log import wakeups


def end_streams(request: HttpRequest, **_: object) -> None:
    if key := request.session.session_key:
        wakeups.send(wakeups.Wakeup(signed_out=wakeups.fingerprint(key)))
