import asyncio
import threading

from tablekeep.api.errors import Error
from tablekeep.serving.buffering import Buffered
from tablekeep.serving.downloads import handing_over_files
from tablekeep.serving.threads import OnThreads
from tests.support.exchanges import Exchange

LIMIT = 4 * 1024 * 1024


def echo(environ, start_response):
    body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
    start_response("200 OK", [])
    return [body[start : start + 4096] for start in range(0, len(body), 4096)]


def one_thread(app=echo, **options):
    return Buffered(OnThreads(app, 1), LIMIT, **options)


def test_a_chunked_body_of_any_size_arrives_whole():
    for chunks in ([b""], [b"a", b"b"], [bytes(range(256)) * 4096] * 4):
        exchange = Exchange(*chunks, headers=[(b"transfer-encoding", b"chunked")])
        assert asyncio.run(exchange.through(one_thread())) == (200, b"".join(chunks))
        assert not exchange.sent[-1]["more_body"]


def test_a_body_that_promises_too_much_is_refused_unread():
    exchange = Exchange(headers=[(b"content-length", b"%d" % (LIMIT + 1))])
    status, advice = asyncio.run(exchange.through(one_thread()))
    assert (status, b"the limit is 4 MB" in advice) == (413, True)


def test_a_body_that_grows_too_large_is_refused():
    assert asyncio.run(Exchange(bytes(LIMIT), b"!", finished=False).through(one_thread()))[0] == 413


def test_a_stalled_upload_is_given_up():
    assert asyncio.run(Exchange(b"a", finished=False).through(one_thread(patience_seconds=0.01)))[0] == 408


def test_an_abandoned_upload_never_reaches_a_page():
    reached, exchange = threading.Event(), Exchange(b"half", finished=False)
    exchange.incoming.put_nowait({"type": "http.disconnect"})
    assert asyncio.run(exchange.through(one_thread(lambda *request: reached.set()))) == []
    assert not reached.is_set()


def test_slow_transfers_leave_the_only_thread_free():
    async def scene():
        app, download = one_thread(), Exchange(bytes(LIMIT), reading=False)
        slow = [asyncio.create_task(exchange.through(app)) for exchange in (Exchange(b"a", finished=False), download)]
        while not download.sent:
            await asyncio.sleep(0.01)
        return await Exchange(b"roll").through(app), [task.done() for task in slow]

    assert asyncio.run(scene()) == ((200, b"roll"), [False, False])


def test_a_large_file_is_handed_over_unread_and_sent_whole(tmp_path):
    (path := tmp_path / "backup.zip").write_bytes(bytes(range(256)) * 8192)
    read_by_the_page = []

    def download(environ, start_response):
        start_response("200 OK", [])
        read_by_the_page.extend(environ["wsgi.file_wrapper"](path.open("rb")))
        return read_by_the_page

    assert asyncio.run(Exchange(b"").through(one_thread(handing_over_files(download)))) == (200, path.read_bytes())
    assert read_by_the_page == []


def test_a_program_is_told_in_the_apis_own_shape():
    exchange = Exchange(headers=[(b"content-length", b"%d" % (LIMIT + 1))])
    exchange.scope["path"] = "/api/v1/me"
    status, body = asyncio.run(exchange.through(one_thread()))
    assert (status, Error.model_validate_json(body).code) == (413, "too_large")
