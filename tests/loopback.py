"""A Chat Completions server on loopback, for the real client to talk to. It is no model."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


class Request(dict):
    """The body, with the `path` and `headers` that it came with."""


def completion(content=None, calls=(), *, usage=True, finish_reason=None, **message):
    """`calls` are `(name, arguments)`; arguments given as text are sent as they are."""
    message |= {"role": "assistant", "content": content}
    if calls:
        message["tool_calls"] = [
            {
                "id": f"call_{number}",
                "type": "function",
                "function": {
                    "name": name,
                    "arguments": args if isinstance(args, str) else json.dumps(args),
                },
            }
            for number, (name, args) in enumerate(calls)
        ]
    reason = finish_reason or ("tool_calls" if calls else "stop")
    choice = {"index": 0, "message": message, "finish_reason": reason}
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}
    if usage:
        body["usage"] = {"prompt_tokens": 10, "completion_tokens": 3, "total_tokens": 13}
    return Reply(body)


def failure(status, message, code=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply({"error": {"message": message, "type": "error", "code": code}}, status, headers)


def in_turn(*replies):
    """Gives each reply once, and then the last one for ever."""
    waiting = list(replies)
    return lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(request)
        request.path, request.headers = self.path, self.headers
        self.server.requests.append(request)
        reply = self.server.respond(request)
        data = json.dumps(reply.body).encode()
        self.send_response(reply.status)
        own = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        for name, value in (own | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """A client that timed out has hung up, as the test meant it to."""


@contextmanager
def serving(respond):
    """`respond(request) -> Reply` answers. The server has `url` and the `requests` so far."""
    server = _Server(("127.0.0.1", 0), _Handler)
    server.respond, server.requests = respond, []
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
