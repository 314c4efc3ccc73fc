"""A scratch copy of the sample project, for tests that run the built program."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

REPO = Path(__file__).resolve().parents[2]
INCMAP = os.environ.get("INCMAP", str(REPO / "build/bin/incmap"))


class SampleCase(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.root = self.scratch / "tinynn"
        shutil.copytree(REPO / "compile_commands_samples/tinynn", self.root)
        self.env = {**os.environ, "XDG_CACHE_HOME": str(self.scratch / "cache")}

    def shell(self, line):
        """Runs a bash line in the sample, with `incmap` on the PATH."""
        env = {**self.env, "PATH": f"{Path(INCMAP).parent}:{os.environ['PATH']}"}
        return subprocess.run(
            ["bash", "-c", line], cwd=self.root, env=env, capture_output=True, text=True, timeout=60
        )

    def json(self, arguments):
        return json.loads(self.shell(f"incmap {arguments}").stdout)

    def commit(self):
        """Returns the hash. The first call makes the repository."""
        git = "git -c user.name=Test -c user.email=test@example.org"
        run = self.shell(
            f"git init -q && git add -A && {git} commit -qm work && git rev-parse HEAD"
        )
        return run.stdout.strip()

    def make_stale(self):
        with open(self.root / "src/backends/reference/ReferenceBackend.hpp", "a") as header:
            header.write("#include <common/Reduce.hpp>\n")
