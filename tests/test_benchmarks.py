"""The benchmarks take too long to run here, but must not fall behind the code that they time."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "benchmarks"


def test_every_benchmark_imports():
    # A peer's side runs in the peer's own environment.
    names = [path.stem for path in FOLDER.glob("*.py") if not path.stem.endswith("_peer")]
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)

    assert names and done.returncode == 0, done.stderr
