"""Completion in the real shells, and the man page in groff."""

import os
import pty
import select
import subprocess
from pathlib import Path

from sample import INCMAP, SampleCase

COMPLETIONS = {
    "incmap aud": "incmap audit",
    "incmap check --query": "incmap check --query-driver",
    "incmap check --format sa": "incmap check --format sarif",
    "incmap graph --format=me": "incmap graph --format=mermaid",
    "incmap check --docs docs/gr": "incmap check --docs docs/graphs",
    "incmap show docs/Do": "incmap show docs/Doxyfile",
    "incmap completion z": "incmap completion zsh",
}


class Shells(SampleCase):
    def setUp(self):
        super().setUp()
        path = f"{Path(INCMAP).parent}:{os.environ['PATH']}"
        self.env = {"HOME": str(self.scratch), "PATH": path, "TERM": "xterm"}

    def assert_completes(self, shell, setup):
        """Types each line and a tab, then has the shell append the result to a file."""
        ours, theirs = pty.openpty()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        process = subprocess.Popen(
            shell, cwd=self.root, env=self.env, start_new_session=True, **streams
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        self.addCleanup(os.close, ours)
        os.close(theirs)

        def wait_for(text):
            seen = b""
            while text not in seen:
                self.assertTrue(select.select([ours], [], [], 60)[0], seen)
                seen += os.read(ours, 4096)

        os.write(ours, f"{setup}; PS1=ready$((6 * 7))\n".encode())
        for typed in COMPLETIONS:
            wait_for(b"ready42")
            os.write(ours, f"{typed}\t\x01>>typed echo \n".encode())
        os.write(ours, b"echo done$((6 * 7))\n")
        wait_for(b"done42")
        lines = (self.root / "typed").read_text().splitlines()
        self.assertEqual([line.rstrip("/=") for line in lines], list(COMPLETIONS.values()))

    def test_bash(self):
        self.assert_completes(["bash", "--norc", "-i"], "source <(incmap completion bash)")

    def test_zsh_sourced(self):
        self.assert_completes(["zsh", "-f", "-i"], "bindkey -e; source <(incmap completion zsh)")

    def test_zsh_from_its_fpath(self):
        self.shell("mkdir ~/functions; incmap completion zsh > ~/functions/_incmap")
        setup = "bindkey -e; fpath+=~/functions; autoload -U compinit; compinit -u"
        self.assert_completes(["zsh", "-f", "-i"], setup)

    def test_fish(self):
        for typed, completed in COMPLETIONS.items():
            run = self.shell(
                f"fish --no-config -c 'incmap completion fish | source; complete -C \"{typed}\"'"
            )
            offers = [line.split("\t")[0].rstrip("/") for line in run.stdout.splitlines()]
            self.assertEqual(offers[:1], completed.split()[-1:], run.stderr)

    def test_the_man_page_is_sound_roff(self):
        run = self.shell("incmap manual | groff -man -ww -Tascii -P-cbou")
        self.assertEqual(run.stderr, "")
        self.assertIn("--query-driver GLOB", run.stdout)
        self.assertIn("3  nothing fails, but", run.stdout)
