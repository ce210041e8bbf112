"""A request made straight to an ASGI application."""

import asyncio


class Exchange:
    """One request. It stalls after its last chunk unless that is `finished`, and takes its reply while `reading`."""

    def __init__(self, *chunks, finished=True, reading=True, headers=()):
        self.scope = {"type": "http", "method": "POST", "path": "/", "query_string": b"", "http_version": "1.1"}
        self.scope["headers"] = list(headers)
        self.incoming, self.sent, self.reading = asyncio.Queue(), [], reading
        for number, chunk in enumerate(chunks, 1):
            more = number < len(chunks) or not finished
            self.incoming.put_nowait({"type": "http.request", "body": chunk, "more_body": more})

    async def send(self, message):
        self.sent.append(message)
        if not self.reading:
            await asyncio.Event().wait()

    async def through(self, app):
        await asyncio.wait_for(app(self.scope, self.incoming.get, self.send), 30)
        return self.sent and (self.sent[0]["status"], b"".join(message["body"] for message in self.sent[1:]))
