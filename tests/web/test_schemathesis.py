"""Requests made up from our own OpenAPI document never get a 500, or a reply that it does not describe."""

import json
import os
import subprocess
import sys

from tests.web.harness import Server

EXAMPLES = os.environ.get("HOTFOOT_FUZZ_EXAMPLES", "8")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_request_gets_a_server_error(tmp_path):
    server = Server(tmp_path / "home", "demo", "--no-browser")
    try:
        document = server.call("GET", "/openapi.json").json()
        # Made-up ids would all stop at a 404.
        ids = [encounter["id"] for encounter in server.announced["encounters"]]
        real = {"id": ids, "campaign": ids, "character": ["mei", "vera"], "seat": ["ai", "join"], "as": ["gm", "ai"]}
        for operation in (operation for path in document["paths"].values() for operation in path.values()):
            for parameter in operation.get("parameters", []):
                if parameter["name"] in real:
                    parameter["schema"] = {"type": "string", "enum": real[parameter["name"]]}
        (tmp_path / "openapi.json").write_text(json.dumps(document))
        command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", "--url", server.url]
        command += ["--header", f"authorization: Bearer {server.host}", "--checks", CHECKS, "--phases", "fuzzing"]
        command += ["--max-examples", EXAMPLES, "--seed", "7", "--suppress-health-check", "all", "--no-shrink"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=os.environ | {"NO_PROXY": "*"})
    finally:
        server.stop()
    assert ran.returncode == 0, ran.stdout[-6000:] + ran.stderr
    assert "passed" in ran.stdout
