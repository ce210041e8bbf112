from django.core.files.base import ContentFile

from campaigns.jobs import start_for
from tests.access.routes import OWNER, Route
from tests.foundation.jobs.kinds import Shout
from tests.support.jobs import run_jobs


def finished(cast):
    start_for(Shout, cast.owner, upload=ContentFile(b"hello", "quiet.txt"))
    return {"uid": run_jobs().uid}


ROUTES = [
    Route("job", frozenset({OWNER}), parameters=finished),
    Route("job_download", frozenset({OWNER}), parameters=finished),
]
