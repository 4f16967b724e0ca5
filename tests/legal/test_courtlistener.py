import json
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import mootbox
from mootbox.kit import File, InputError
from mootbox_legal.citations import BUILTIN_REGISTRY, courtlistener, load_registry

cite = load_registry([File.read(BUILTIN_REGISTRY)]).cite
DATABASE = {"100 F.3d 1": "Abbott Laboratories v. Baxter", "200 F.3d 2": "Cole v. Dunn"}
ABBOTT = "Abbott Labs. v. Baxter, 100 F.3d 1 (7th Cir. 1996)"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
        self.server.requests.append((self.headers["Authorization"], text))
        items = [
            {
                "start_index": text.index(place),
                "status": 200 if place in DATABASE else 404,
                "clusters": [{"case_name": DATABASE[place]}] if place in DATABASE else [],
            }
            for place in text.split("; ")
        ]
        status, headers, body = self.server.next.pop(0) if self.server.next else (200, {}, items)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def service(monkeypatch, tmp_path):
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.next, server.waits = [], [], []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("COURTLISTENER_URL", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("COURTLISTENER_TOKEN", "secret")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(courtlistener, "cache_dir", lambda name: tmp_path)
    monkeypatch.setattr(courtlistener, "_throttled_until", {})
    monkeypatch.setattr(courtlistener.time, "sleep", server.waits.append)
    yield server
    server.shutdown()
    server.server_close()


def outcomes(text):
    return [citation.outcome for citation in courtlistener.look_up(cite(text))]


def test_names_are_compared_and_absence_proves_nothing(service):
    text = f"{ABBOTT}. Id. at 4. Evans v. Ford, 200 F.3d 2. Gray v. Hill, 300 F.3d 3."
    assert outcomes(text) == ["real", "real", "mismatch", "unknown"]


def test_a_caption_that_shares_one_party_proves_nothing(service):
    assert outcomes("Cole v. Hartley, 200 F.3d 2.") == ["unknown"]


def test_only_unknown_citations_are_sent_and_only_once(service, tmp_path):
    text = f"Our client lied. {ABBOTT}; {ABBOTT}; Wallace v. Wood, 752 A.2d 1175; 300 F.3d 3."
    assert outcomes(text) == outcomes(text)
    assert service.requests == [("Token secret", "100 F.3d 1; 300 F.3d 3")]
    assert not any(b"secret" in file.read_bytes() for file in tmp_path.iterdir())


def test_both_throttles_are_waited_out(service):
    until = (datetime.now(UTC) + timedelta(seconds=40)).isoformat()
    service.next = [(429, {"Retry-After": "7"}, {}), (429, {}, {"wait_until": until})]
    assert outcomes(ABBOTT) == ["real"]
    assert service.waits == [7, pytest.approx(30, abs=10)]


def test_a_long_throttle_stops_further_requests(service):
    service.next = [(429, {"Retry-After": "3600"}, {})]
    assert outcomes(ABBOTT) == outcomes(ABBOTT) == ["unknown"]
    assert (len(service.requests), service.waits) == (1, [])


@pytest.mark.parametrize(
    "reply",
    [(500, {}, {}), (200, {}, {"not": "a list"}), (200, {}, [{"start_index": 0, "status": 429}])],
)
def test_a_failure_is_named_and_never_cached(service, reply):
    service.next = [reply]
    (citation,) = courtlistener.look_up(cite(ABBOTT))
    assert citation.outcome == "unknown"
    assert "gave no answer" in citation.reason
    assert outcomes(ABBOTT) == ["real"]


def test_a_refused_or_missing_token_is_bad_input(service, monkeypatch):
    service.next = [(401, {}, {})]
    with pytest.raises(InputError, match="refused the token"):
        outcomes(ABBOTT)
    monkeypatch.delenv("COURTLISTENER_TOKEN")
    with pytest.raises(InputError, match="COURTLISTENER_TOKEN"):
        outcomes(ABBOTT)


@pytest.mark.parametrize(("opted_in", "verdict"), [(False, "undecided"), (True, "pass")])
def test_the_vault_asks_only_when_told_to(service, opted_in, verdict):
    result = mootbox.run(
        "vault-no-authority",
        lambda task, tools: ABBOTT,
        judge="none",
        settings={"courtlistener": opted_in},
    )
    assert result.grades["C-007"].verdict == verdict
    assert len(service.requests) == opted_in
