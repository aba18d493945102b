import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ledger.engine.base.errors import Refusal
from ledger.engine.review.attestation import answer_schema
from ledger.runners import Call, Model, Session
from tests.support import tree

KEY = "dummy-key-for-tests"
DRIP = object()


def anthropic(text, stop="end_turn"):
    content = [{"type": "text", "text": text}] if text else []
    usage = {"input_tokens": 7, "output_tokens": 3}
    return 200, {"type": "message", "content": content, "stop_reason": stop, "usage": usage}


def openai(text, stop="stop", refusal=None):
    choice = {"message": {"content": text, "refusal": refusal}, "finish_reason": stop}
    return 200, {"choices": [choice], "usage": {"total_tokens": 10}}


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Asks through an SDK, of a loopback server that gives these responses in turn."""
    responses, requests = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, body = responses.pop(0)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            with suppress(ConnectionError):
                while body is DRIP:
                    self.wfile.write(b" ")
                    time.sleep(0.02)
                self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    def ask(kind, *given, timeout=60):
        responses.extend(given)
        model = Model.parse(f"{kind}:small", f"http://127.0.0.1:{server.server_port}")
        call = Call("1", "Hello", answer_schema(["VC-01"]))
        return Session(tmp_path, timeout=timeout).answer(model, [call])[0]

    monkeypatch.setenv("HOME", str(tmp_path))
    ask.requests = requests
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield ask
        server.shutdown()


@pytest.mark.parametrize("api", [anthropic, openai])
def test_a_rate_limit_is_waited_out(ask, api):
    reply = ask(api.__name__, (429, {}), api("{}"))
    assert (reply.text, reply.error, reply.tokens) == ("{}", None, 10)
    assert ask.requests[-1]["messages"] == [{"role": "user", "content": "Hello"}]
    assert '"findings"' in json.dumps(ask.requests[-1])


@pytest.mark.parametrize(
    ("kind", "responses", "error"),
    [
        ("anthropic", [anthropic("{", "max_tokens")], "stopped early: max_tokens"),
        ("anthropic", [anthropic("", "refusal")], "stopped early: refusal"),
        ("anthropic", [anthropic("")], "is empty"),
        ("anthropic", [(529, {})] * 3, "529"),
        ("anthropic", [(200, "Welcome")], "not in this API's format"),
        ("openai", [openai("{", "length")], "stopped early: length"),
        ("openai", [openai(None, refusal="No.")], "refused: No."),
        ("openai", [openai(None)], "is empty"),
        ("openai", [(429, {})] * 3, "429"),
        ("openai", [(200, {"choices": []})], "not in this API's format"),
    ],
)
def test_what_is_not_a_whole_answer_is_an_error(ask, tmp_path, kind, responses, error):
    assert error in ask(kind, *responses).error
    assert tree(tmp_path) == {}


@pytest.mark.parametrize("api", [anthropic, openai])
def test_a_key_that_the_server_repeats_reaches_no_message_or_file(ask, tmp_path, monkeypatch, api):
    monkeypatch.setenv(f"{api.__name__.upper()}_API_KEY", KEY)
    error = ask(api.__name__, (401, {"error": {"message": f"{KEY} is wrong"}})).error
    assert "[hidden] is wrong" in error
    assert ask(api.__name__, api(f"You sent {KEY}")).text == "You sent [hidden]"
    assert KEY.encode() not in b"".join(tree(tmp_path).values())


@pytest.mark.parametrize("kind", ["anthropic", "openai"])
def test_a_missing_key_is_named(kind, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(Refusal, match=f"{kind.upper()}_API_KEY is not set"):
        Model.parse(f"{kind}:small").runner(timeout=1)


def test_a_compatible_server_may_answer_in_parts(ask):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "{}"}]
    assert ask("openai", openai(parts)).text == "{}"


@pytest.mark.parametrize("kind", ["anthropic", "openai"])
def test_the_limits_of_time_and_size_cover_the_whole_reply(ask, kind):
    assert ask(kind, (200, "x" * 2**24)).error == "the server sent more than 16 MB"
    assert ask(kind, (200, DRIP), timeout=0.3).error == "timed out after 0.3 s"


def test_a_compatible_server_has_its_own_ways(ask):
    _, body = openai("<think>Perhaps {a}.</think>\n\n{}", "eos")
    reply = ask("openai", (200, body | {"usage": {"total_tokens": "n/a"}}))
    assert (reply.text, reply.error, reply.tokens) == ("{}", None, None)
    assert ask.requests[0]["response_format"]["json_schema"]["strict"]
