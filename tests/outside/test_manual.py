"""Holds the manual to the program: its sessions, its messages and its links."""

import re
import shlex
import unittest

from sample import REPO, SampleCase

PAGES = [REPO / "README.md", *sorted(REPO.glob("docs/*.md"))]


def session_of(page):
    """Each command of the page's console blocks, with the lines under it."""
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)


def pattern_of(output):
    """Three dots stand for any text, and on a line of their own for any lines."""
    pattern = re.escape(output).replace(r"\.\.\.", "...")
    return re.sub(r"(?m)^\.\.\.\\\n", "(?:.*\\\\n)*", pattern).replace("...", "(?s:.*)")


class Sessions(SampleCase):
    def assert_session(self, page, folder):
        session = session_of(page)
        self.assertTrue(session)
        self.env["HOME"] = str(self.scratch / "home")
        (self.scratch / "home").mkdir()
        # The mark between the outputs keeps the exit status for the next command.
        script = "mark() { local status=$?; echo '<next>'; return $status; }\n"
        script += f"exec 2>&1; cd {shlex.quote(str(folder))}\n"
        script += "\nmark\n".join(command for command, _ in session)
        outputs = self.shell(script).stdout.split("<next>\n")
        for (command, expected), output in zip(session, outputs, strict=True):
            self.assertRegex(output, rf"\A{pattern_of(expected)}\Z", command)

    def test_the_tutorial(self):
        self.assert_session(REPO / "docs/tutorial.md", REPO)

    def test_the_readme(self):
        self.assert_session(REPO / "README.md", self.root)


class Text(unittest.TestCase):
    def test_troubleshooting_quotes_real_messages_and_every_reason_for_no_verdict(self):
        def strings_of(paths):
            return re.sub(r'"\s*\n\s*"', "", "".join(path.read_text() for path in paths))

        code = strings_of([*REPO.glob("lib/**/*.[ch]*"), *REPO.glob("tool/**/*.cpp")])
        first_cells = re.findall(
            r"^\| (`.*?) \|", (REPO / "docs/troubleshooting.md").read_text(), re.M
        )
        quotes = re.findall(r"`(.*?)`", " ".join(first_cells))
        self.assertEqual([quote for quote in quotes if quote not in code], [])
        reasons = strings_of([REPO / "lib/freshness/judge/Unverifiable.cpp"])
        for reason in re.findall(r'"([^"\n]* [a-z][^"\n]*)"', reasons):
            self.assertTrue(any(quote in reason for quote in quotes), reason)

    def test_links_lead_to_files_and_headings(self):
        def anchors_of(page):
            headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
            return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))
