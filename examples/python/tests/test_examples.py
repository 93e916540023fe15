import importlib
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

PLACES = """place,country
"Leuven, Belgium, 2009",Belgium
"Corvallis, OR, USA, 2007",
"Austin, TX, USA, 2011",
"""


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path == "/v1/chat/completions"
        assert self.headers["Authorization"] == "Bearer test-key"
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        assert body["max_completion_tokens"] > 0
        assert "max_tokens" not in body
        self.server.prompts.append(body["messages"][0]["content"])
        reply = self.server.reply(self.server.prompts[-1], body["temperature"])
        choice = {"message": {"content": reply}, "finish_reason": self.server.finish_reason}
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.error_body or json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.prompts, server.url = [], f"http://127.0.0.1:{server.server_port}/v1"
        server.status, server.finish_reason, server.error_body = 200, "stop", None
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def places(tmp_path):
    (tmp_path / "places.csv").write_text(PLACES)
    return tmp_path / "places.csv"


def command(name, *arguments):
    return [sys.executable, Path(__file__).parents[1] / name, *arguments]


def run(name, *arguments, expected_status=0):
    environment = {**os.environ, "OPENAI_API_KEY": "test-key"}
    done = subprocess.run(
        command(name, *arguments), env=environment, capture_output=True, text=True
    )
    assert done.returncode == expected_status, done.stderr
    return done


def cells(done):
    return [line.split("\t")[0] for line in done.stdout.splitlines()]


def test_the_loop_retries_until_a_proposal_fits(model, places):
    proposals = [
        "I cannot help.",
        "=UPPER(A2)",
        "=LOWER(A2)",
        '```\n=TEXTAFTER(TEXTBEFORE(A2,", ",-1),", ",-1)\n```',
    ]
    model.reply = lambda _, temperature: proposals.pop(0) if temperature else 'Answer: "USA"'
    done = run("model_loop.py", places, "country", "--url", model.url)
    assert cells(done) == ["Belgium", "USA", "USA"]
    assert "=UPPER(A2)" in model.prompts[3]
    assert "A valid proposal fits 1 examples" in done.stderr


def test_the_models_answers_settle_the_column(model, places):
    def reply(prompt, temperature):
        return "No idea." if temperature else 'Answer: "OR"' if '"OR"' in prompt else 'Answer: "TX"'

    model.reply = reply
    done = run("model_loop.py", places, "country", "--url", model.url, "--instruction", "The state")
    assert cells(done) == ["Belgium", "OR", "TX"]
    assert "The model answered" in done.stderr
    assert all("The state" in prompt for prompt in model.prompts)


def test_a_useless_model_leaves_the_fill_standing(model, places):
    model.reply = lambda *_: "As a model, I would rather not say anything."
    done = run("model_loop.py", places, "country", "--url", model.url)
    assert len(cells(done)) == 3
    assert "Skipped row" in done.stderr


@pytest.mark.parametrize("finish_reason", ["length", "content_filter"])
def test_an_incomplete_reply_is_neither_a_proposal_nor_an_answer(model, places, finish_reason):
    formula = '=TEXTAFTER(TEXTBEFORE(A2,", ",-1),", ",-1)'
    model.reply = lambda _, temperature: formula if temperature else 'Answer: "USA"'
    model.finish_reason = finish_reason
    done = run("model_loop.py", places, "country", "--url", model.url)
    assert len(cells(done)) == 3
    assert (
        f"Discarded a proposal: the reply ended with finish_reason '{finish_reason}'" in done.stderr
    )
    assert "Skipped row" in done.stderr
    assert "proposal fits" not in done.stderr
    assert "The model answered" not in done.stderr


@pytest.mark.parametrize("status", [200, 404, 500])
def test_the_servers_error_is_shown(model, places, status):
    model.reply, model.status = lambda *_: "", status
    model.error_body = b'{"error": {"message": "no model named default"}}'
    done = run("model_loop.py", places, "country", "--url", model.url, expected_status=1)
    assert "no model named default" in done.stderr
    assert "Traceback" not in done.stderr
    assert len(model.prompts) == 1


@pytest.fixture
def chat(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1])
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    return importlib.import_module("chat")


def test_only_https_and_loopback_urls_may_receive_the_key(chat):
    allowed = ["https://model.invalid", "http://localhost:1", "http://127.0.0.2", "http://[::1]:1"]
    refused = ["http://model.invalid", "http://127.0.0.1.invalid", "http://localhost@model.invalid"]
    assert list(filter(chat.can_send_key, allowed + refused)) == allowed


def test_no_request_is_sent_if_the_key_would_be_unencrypted(chat, model, monkeypatch):
    monkeypatch.setattr(chat, "is_loopback", lambda _: False)
    with pytest.raises(chat.EndpointError, match="unencrypted"):
        chat.Chat(model.url, "default")("prompt")
    assert model.prompts == []


def test_a_loopback_request_ignores_the_proxy(chat, model, monkeypatch):
    # As a proxy the mock would receive an absolute URL, which its handler rejects.
    monkeypatch.setenv("http_proxy", model.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    model.reply = lambda *_: "reply"
    assert chat.Chat(model.url, "default")("prompt") == "reply"


EXTENSIONS = {
    "Photo.JPG": "jpg",
    "backup.tar.gz": "gz",
    "Makefile": "none",
    ".profile": "none",
    "v1.2/README": "none",
}


def extension_in(text):
    return EXTENSIONS[max(EXTENSIONS, key=text.rfind)]


def test_a_person_chooses_a_function():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command("choose_function.py"), **pipes) as process:
        while (line := process.stdout.readline()).startswith("What"):
            print(extension_in(line), file=process.stdin, flush=True)
    assert line == "Left: of_the_name\n"


def test_a_model_chooses_a_function(model):
    model.reply = lambda prompt, _: f'Answer: "{extension_in(prompt)}"'
    assert run("choose_function.py", "--url", model.url).stdout == "Left: of_the_name\n"


def test_minigrid_chooses_the_true_transition_function():
    output = run("world_model.py").stdout
    assert re.search(r"predicts (\d+) of \1 ", output), output
    assert 0 < output.count("Asked") <= 7


def test_minigrid_takes_a_models_answers(model):
    def last_choice(prompt, _):
        return "Answer: " + re.findall(r'"\{.*\}"', prompt)[-1]

    model.reply = last_choice
    assert ": 1 left" in run("world_model.py", "--url", model.url).stdout
