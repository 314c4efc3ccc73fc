"""What only a whole process shows: terminals, limits, signals and runs side by side."""

import json
import os
import pty
import subprocess
import unittest

from sample import INCMAP, SampleCase

SANITIZED = b"__sanitizer" in open(INCMAP, "rb").read()  # noqa: SIM115


class Process(SampleCase):
    def on_terminal(self, **env):
        ours, theirs = pty.openpty()
        env = {**self.env, "TERM": "xterm", "NO_COLOR": "", **env}
        subprocess.run([INCMAP, "check"], cwd=self.root, env=env, stdout=theirs, check=True)
        output = os.read(ours, 1 << 16)
        os.close(ours)
        os.close(theirs)
        return output

    def test_colour_only_on_a_terminal_without_no_color(self):
        self.assertIn(b"\x1b[1;35mwarning:", self.on_terminal())
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))
        run = self.shell("incmap check")
        self.assertNotIn("\x1b", run.stdout)
        self.assertEqual(run.stderr, "")

    def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(self):
        (self.root / "out").mkdir()
        for command in ("check --format json", "scan"):
            (self.root / "out/kept").write_text("old")
            run = self.shell(f"ulimit -f 1; incmap {command} -o out/kept")
            self.assertEqual(run.returncode, 2, run.stderr)
            self.assertIn("out/kept: error: cannot write", run.stderr)
            self.assertEqual(os.listdir(self.root / "out"), ["kept"])
            self.assertEqual((self.root / "out/kept").read_text(), "old")
        self.assertEqual(os.listdir(self.scratch / "cache/incmap"), [])

    def test_a_report_to_a_descriptor_keeps_the_log_behind_it(self):
        for path, number in (("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)):
            (self.root / "log").write_text("earlier\n")
            self.shell(f"incmap check --report github={path} {number}>>log")
            self.assertTrue((self.root / "log").read_text().startswith("earlier\n::warning"), path)

    def test_a_full_standard_output_is_no_pass(self):
        self.assertEqual(self.shell("incmap check > /dev/full").returncode, 2)

    def test_a_closed_standard_output_is_no_pass_and_fills_no_other_file(self):
        run = self.shell("incmap check >&-")
        self.assertEqual(run.returncode, 2)
        self.assertIn("cannot write to standard output", run.stderr)
        self.assertEqual(self.shell('grep -r "reaches gpu" "$XDG_CACHE_HOME"').returncode, 1)
        self.assertEqual(self.shell("incmap check -o report <&- >&- 2>&-").returncode, 0)

    def test_a_pipe_without_a_reader_is_no_pass(self):
        reader, writer = os.pipe()
        os.close(reader)
        run = subprocess.run(
            [INCMAP, "check"], cwd=self.root, env=self.env, stdout=writer, stderr=subprocess.PIPE
        )
        os.close(writer)
        self.assertEqual(run.returncode, 2)
        self.assertIn(b"cannot write to standard output", run.stderr)

    def test_a_report_does_not_replace_the_file_behind_standard_output(self):
        run = self.shell("incmap check --report json=out > out")
        self.assertEqual(run.returncode, 2)
        self.assertIn("give each its own file", run.stderr)

    def test_an_interrupt_leaves_the_old_report_or_the_new(self):
        (self.root / "out").mkdir()
        for milliseconds in range(10, 200, 15):
            (self.root / "out/report").write_text("{}")
            self.shell(
                f"timeout -s INT {milliseconds / 1000} incmap check --format json -o out/report"
            )
            self.assertEqual(os.listdir(self.root / "out"), ["report"])
            self.assertIsInstance(json.loads((self.root / "out/report").read_text()), dict)

    def test_runs_side_by_side_share_a_cache(self):
        self.shell("for i in 1 2 3 4 5 6; do incmap graph --format json -o $i.json & done; wait")
        alone = self.shell("incmap graph --format json --no-cache").stdout
        self.assertEqual([path.read_text() for path in self.root.glob("?.json")], [alone] * 6)

    @unittest.skipIf(SANITIZED, "sanitizers need terabytes of address space")
    def test_huge_input_is_refused_within_little_memory(self):
        for size, cause in (("3G", "over the limit of 2048 MiB"), ("1900M", "out of memory")):
            run = self.shell(
                f"truncate -s {size} big.json; ulimit -v 1000000; incmap graph -p big.json"
            )
            self.assertEqual(run.returncode, 2)
            self.assertIn(cause, run.stderr)
        self.assertEqual(self.shell("ulimit -v 1000000; incmap check -j 64").returncode, 0)
