"""A stand-in for Discord, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

SECRET = "s3cr3t-t0ken"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(self)
        self.message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answers.pop(0) if self.server.answers else (200, {}, {})
        if callable(answer):
            answer(self)
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


class Channel(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{SECRET}"

    @property
    def texts(self):
        return [request.message["content"] for request in self.requests]

    def will_answer(self, status, headers=None, **body):
        self.answers.append((status, headers or {}, body))


@contextmanager
def listening():
    with Channel() as channel:
        threading.Thread(target=channel.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield channel
        finally:
            channel.shutdown()
