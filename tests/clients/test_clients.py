"""The engines' clients, against the real server and through a connection that keeps dropping."""

import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
from serving import TOKEN, need

HERE = Path(__file__).parent
CLIENTS, MANUAL = HERE.parent.parent / "clients", HERE.parent.parent / "docs" / "clients.md"
PROGRAM = shutil.which("lazzi", path=Path(sys.executable).parent)
EXPECTED = [
    "turn accept 5 verdict,sentence,done 15",
    "retell 0",
    "set 3 clear locked",
    "say нет, 不.",
    "import 15 true",
    "refused 403 400 404",
    "erased 404",
    "sidecar true",
]


def example(language):
    (code,) = re.findall(rf"^```{language}\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)
    assert len(code.strip().splitlines()) <= 10
    return code


def call(*command, cwd, **env):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | env, capture_output=True
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode().splitlines()


@pytest.fixture
def flaky(server):
    """A proxy that loses the first answer to each command, but for two events of a stream."""
    seen = set()

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url, headers = server.url + self.path, dict(self.headers)
            answer = httpx.request(self.command, url, content=body, headers=headers)
            self.send_response(answer.status_code)
            for name in ("Content-Type", "Content-Length"):
                self.send_header(name, answer.headers[name])
            self.end_headers()
            first = self.command == "POST" and answer.is_success and body not in seen
            seen.add(body)
            kept = b"".join(re.findall(rb"(?s).*?\n\n", answer.content)[:-1][:2]) + b"d"
            self.wfile.write(kept if first else answer.content)

        def log_message(self, *_):
            pass

        do_GET = do_POST = do_PUT = do_DELETE = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


def check(printed):
    assert printed[0].startswith("aldric: refuse")
    assert printed[-len(EXPECTED) :] == EXPECTED
    assert len(printed) > len(EXPECTED) + 1


def test_the_unity_package_plays(flaky, tmp_path):
    dotnet, project = need("dotnet"), shutil.copytree(HERE / "dotnet", tmp_path / "dotnet")
    (project / "Checks" / "Example.cs").write_text(
        "static class Example { public static async Task Run(string program) {\n"
        f"{example('csharp')}}} }}\n"
        "static class Debug { public static void Log(object text) => Console.WriteLine(text); }",
        "utf-8",
    )
    quiet = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    quiet["DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE"] = "1"
    build = [
        "build",
        "Checks",
        "-o",
        "out",
        "--disable-build-servers",
        f"-p:Package={CLIENTS / 'unity'}",
    ]
    call(dotnet, *build, cwd=project, **quiet)

    check(call(dotnet, "out/Checks.dll", flaky, TOKEN, PROGRAM, cwd=project, **quiet))


def test_each_file_of_the_unity_package_has_the_meta_file_that_unity_needs():
    files = {str(path) for path in (CLIENTS / "unity").rglob("*")}
    metas = {name for name in files if name.endswith(".meta")}

    assert {f"{name}.meta" for name in files - metas} == metas


def test_the_typescript_package_plays(flaky, tmp_path):
    node, npm = need("node"), need("npm")
    skip = shutil.ignore_patterns("node_modules", "dist")
    package = shutil.copytree(CLIENTS / "typescript", tmp_path / "package", ignore=skip)
    call(npm, "ci", "--no-audit", "--no-fund", "--prefer-offline", cwd=package)
    (package / "example.ts").write_text(
        f"const program = process.argv[2];\n{example('ts')}", "utf-8"
    )
    shutil.copy(HERE / "checks.ts", package)
    options = [
        "--ignoreConfig",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "--types",
        "node",
    ]
    call(npm, "exec", "--", "tsc", *options, "example.ts", "checks.ts", cwd=package)

    check(
        call(node, "example.js", PROGRAM, cwd=package)
        + call(node, "checks.js", flaky, TOKEN, PROGRAM, cwd=package)
    )


def test_the_godot_add_on_and_its_example_parse_and_lint(tmp_path):
    """Godot itself is not run."""
    (tmp_path / "example.gd").write_text(example("gdscript"), "utf-8")
    lint = (sys.executable, "-m", "gdtoolkit.linter", CLIENTS / "godot", "example.gd")

    assert call(*lint, cwd=tmp_path) == ["Success: no problems found"]


def test_the_godot_add_on_calls_only_routes_that_the_server_has(server):
    source = (CLIENTS / "godot/addons/lazzi/lazzi_session.gd").read_text("utf-8")
    used = set(re.findall(r'_(?:stream|do|ask)\("/?(\w+)', source))
    paths = server.http.get("/openapi.json").json()["paths"]

    assert len(used) > 12
    assert {f"/sessions/{{session}}/{name}" for name in used} <= paths.keys()
