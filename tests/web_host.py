"""What stands between a phone and the club: a signal that fails, and a host that falls asleep."""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OWN_PAGES = {"waking": 200, "broken": 502}


class WebHost(ThreadingHTTPServer):
    """`state` is "up", "no signal", "losing answers", "hanging", or one of its own pages."""

    def __init__(self, club):
        super().__init__(("127.0.0.1", 0), Relay)
        self.club, self.url = club, f"http://127.0.0.1:{self.server_port}"
        self.awake = threading.Event()
        self.rewrite = lambda body: body
        self.unreachable = set()
        self.become("up")
        threading.Thread(target=self.serve_forever, args=[0.05]).start()

    def become(self, state):
        self.state = state
        (self.awake.clear if state == "hanging" else self.awake.set)()

    def close(self):
        self.become("no signal")
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        host = self.server
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        host.awake.wait()
        if (state := host.state) in OWN_PAGES:
            self.answer(OWN_PAGES[state], [("Content-Type", "text/html")], b"<h1>One moment</h1>")
        elif state != "no signal" and self.path not in host.unreachable:
            with closing(HTTPConnection("127.0.0.1", host.club.port)) as club:
                club.request(self.command, self.path, sent, dict(self.headers))
                reply = club.getresponse()
                body = host.rewrite(reply.read())
            if state == "up":
                self.answer(reply.status, reply.getheaders(), body)

    do_GET = do_POST = relay  # noqa: N815

    def answer(self, status, headers, body):
        with suppress(ConnectionError):  # She has gone on to another page.
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in {"content-length", "transfer-encoding"}:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
