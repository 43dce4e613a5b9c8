"""Requests generated from the server's own description."""

import subprocess
import sys

from serving import TOKEN

# Real names most of the time, so that requests get past the first check.
CONFIG = """
[dictionaries]
sessions = {values = ["fuzzed"]}
characters = {values = ["mira", "aldric", "bryn"]}
moves = {values = ["talk", "buy_rope", "intimidate"]}
outcomes = {values = ["accept", "refuse", "talk"]}

[parameters]
"path.session" = {dictionary = "sessions", probability = 0.9}
"query.npc" = {dictionary = "characters", probability = 0.8}
"body.npc" = {dictionary = "characters", probability = 0.8}
"body.move" = {dictionary = "moves", probability = 0.8}
"body.outcome" = {dictionary = "outcomes", probability = 0.8}
"""


def test_schemathesis_finds_no_server_error_and_no_answer_off_the_description(serve, write):
    server, config = serve(), write(CONFIG, "schemathesis.toml")
    server.start("fuzzed").turn("mira", "buy_rope", id="0")
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["-H", f"Authorization: Bearer {TOKEN}", "--checks", checks, "--seed", "1"]
    command += ["--phases", "coverage,fuzzing", "--max-examples", "20"]
    # They name a server or write a file, which must not be left to chance.
    command += ["--exclude-operation-id-regex", "^(choose|save_file|open_card)$"]
    # And these take long.
    command += ["--exclude-path-regex", "^/studio/(attack|prove|check)$"]
    # Erasing comes last, or the session would be gone for the rest.
    for which in ("--exclude-method", "--include-method"):
        done = subprocess.run([*command, which, "DELETE"], cwd=config.parent, capture_output=True)
        assert done.returncode == 0, done.stdout.decode()[-6000:] + done.stderr.decode()

    assert '"route": "say", "status": 200' in server.log
    assert '"status": 5' not in server.log
