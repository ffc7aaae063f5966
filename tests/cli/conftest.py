"""Runs the program as a user would. CTest names the binary in HOPCUBE."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """The hopcube command, run in a scratch folder."""

    path = os.environ.get("HOPCUBE", str(ROOT / "build/release/bin/hopcube"))
    sanitized = os.environ.get("HOPCUBE_SANITIZE") == "1"
    examples = ROOT / "examples"

    def __init__(self, folder):
        self.folder = folder

    def run(self, *args, **options):
        command = [self.path, *map(str, args)]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=300, **options
        )

    def __call__(self, *args, status=0, **options):
        """Standard output, after checking the exit status."""
        done = self.run(*args, **options)
        assert done.returncode == status, done.stderr
        return done.stdout

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options))

    def refusal(self, *args, **options):
        """The message of a run that must be refused and print no result."""
        done = self.run(*args, **options)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr

    def file(self, name, content):
        """Writes text, or rows of numbers, into the scratch folder."""
        if not isinstance(content, str):
            content = "".join(",".join(map(str, row)) + "\n" for row in content)
        path = self.folder / name
        path.write_text(content, encoding="utf-8")
        return path


@pytest.fixture
def hopcube(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def public_data():
    """Public data sets, which are kept beside the checkout and not in it."""
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip("no ../shared/data beside the checkout")
    return folder
