"""`handrail eval` with the real agent, against a scripted Chat Completions server."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from handrail.cli.app import build_app

CASES = [
    f"text: I want ahu-3 at 55, kind: {kind}, "
    f"expect: {{commands: [{{device: ahu-3, action: set_fan_speed, value: {value}}}]}}"
    for kind, value in (("met", 55), ("unmet", 56))
]


class FixedCompletionHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.append(self.headers["Authorization"])
        message = {"role": "assistant", "content": "Proposed."}
        if request["messages"][-1]["role"] == "user":
            arguments = json.dumps({"device_id": "ahu-3", "speed_pct": 55, "reason": "Asked for."})
            function = {"name": "set_fan_speed", "arguments": arguments}
            message["tool_calls"] = [{"id": "1", "type": "function", "function": function}]
        body = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted"}
        body["choices"] = [{"index": 0, "message": message, "finish_reason": "stop"}]
        body["usage"] = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), FixedCompletionHandler) as server:
        server.keys = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def evaluate(site, make_trials, server):
    file = make_trials(*CASES)[0].file
    model = ["--model", "openai:scripted", "--url", f"http://127.0.0.1:{server.server_port}/v1"]
    arguments = ["eval", str(file), "--site", str(site.directory), *model]
    return lambda *more: (
        CliRunner().invoke(build_app("eval"), [*arguments, *more], catch_exceptions=False).stdout
    )


def test_json_output_is_single_value_with_totals(evaluate):
    total = json.loads(evaluate("--json"))["total"]
    assert (total["cases"], total["right"], total["needless_approvals"]) == (2, 1, 1)
    assert total["median_prompt_tokens"] >= 100


def test_text_output_lists_failures_and_table(evaluate):
    printed = evaluate("--kind", "unmet")
    assert "needless read-back: ahu-3 set_fan_speed 55" in printed
    assert "0/1" in printed


def test_site_api_key_is_not_sent_to_other_server(evaluate, site, server):
    (site.directory / "key").write_text("secret")
    plant = site.plant_file.read_text("utf-8").replace("use: local", "api_key: {file: key}\n  use: openai:x")
    site.plant_file.write_text(plant, "utf-8")
    evaluate("--limit", "1")
    assert server.keys
    assert not any("secret" in key for key in server.keys)
