"""The commands of the CI recipes, run as their services would run them."""

import json
import os
import shlex
import xml.etree.ElementTree as ElementTree

import yaml
from sample import INCMAP, REPO, SampleCase


class Recipes(SampleCase):
    def run_step(self, name):
        action = yaml.safe_load((REPO / "action.yml").read_text())
        step = next(step for step in action["runs"]["steps"] if step.get("id") == name)
        self.env.update(RUNNER_TEMP=str(self.scratch))
        return self.shell(f"bash -eo pipefail -c {shlex.quote(step['run'])}")

    def publish(self):
        """A repository with a release v1.0 that runs and a release v2.0 that does not."""
        host = self.scratch / "host"
        for version, body in (("1.0", f'echo released; exec {INCMAP} "$@"'), ("2.0", "exit 127")):
            name = f"incmap-{version}-linux-{os.uname().machine}"
            folder = host / f"releases/download/v{version}"
            (folder / name / "bin").mkdir(parents=True)
            (folder / name / "bin/incmap").write_text(f"#!/bin/sh\n{body}\n")
            self.shell(f"cd {folder} && chmod +x */bin/* && tar -cJf {name}.tar.xz {name}")
        self.env["INCMAP_REPOSITORY"] = host.as_uri()
        return host

    def run_action(self, arguments):
        self.env.update(INCMAP="incmap", INCMAP_ARGS=arguments, INCMAP_SARIF="out.sarif")
        self.env.update(GITHUB_STEP_SUMMARY="summary.md")
        return self.run_step("check")

    def test_the_action_uses_a_release_only_if_it_runs(self):
        self.publish()
        for ref, is_used in (("v1.0", True), ("v2.0", False), ("v3.0", False), ("main", False)):
            output = self.scratch / f"output-{ref}"
            self.env.update(INCMAP_REF=ref, GITHUB_OUTPUT=str(output))
            self.assertEqual(self.run_step("release").returncode, 0)
            self.assertEqual(output.exists(), is_used, ref)
        program = (self.scratch / "output-v1.0").read_text().removeprefix("program=").strip()
        self.assertIn("released", self.shell(f"{program} --version").stdout)

    def test_the_gitlab_job_builds_what_has_no_release_that_runs(self):
        host = self.publish()
        (host / "scripts").mkdir()
        setup = f'echo built; mkdir "$INCMAP_BUILD_DIR/bin"; ln -s {INCMAP} "$INCMAP_BUILD_DIR/bin"'
        (host / "scripts/setup").write_text(f"#!/bin/sh\n{setup}\n")
        (host / "scripts/setup").chmod(0o755)
        git = "git -c user.name=Test -c user.email=test@example.org"
        self.shell(f"cd {host} && git init -qb v2.0 && git add scripts && {git} commit -qm work")
        script = yaml.safe_load((REPO / "docs/gitlab-ci.yml").read_text())[".incmap"]["script"]
        self.env["INCMAP_ARGS"] = "-p commands/gpu"
        for ref, status, word in (("v1.0", 1, "released"), ("v2.0", 1, "built"), ("v3.0", 2, "")):
            self.env["INCMAP_REF"] = ref
            run = self.shell("set -e\n" + "\n".join(script))
            self.assertEqual(
                (run.returncode, run.stdout.split("\n")[0]), (status, word), run.stderr
            )

    def test_the_recipes_check_only_the_change_in_a_pull_request(self):
        base = self.commit()
        self.shell("git update-ref refs/remotes/origin/main HEAD")
        self.env.update(GITHUB_BASE_REF="main", CI_MERGE_REQUEST_DIFF_BASE_SHA=base)
        script = yaml.safe_load((REPO / "docs/gitlab-ci.yml").read_text())[".incmap"]["script"]
        for status in (0, 1):
            self.assertEqual(self.run_action("-p commands/gpu").returncode, status)
            self.assertEqual(self.shell("\n".join(script)).returncode, status)
            self.make_stale()
        self.shell("git checkout -q . && git update-ref -d refs/remotes/origin/main")
        run = self.run_action("-p commands/gpu")
        self.assertEqual(run.returncode, 1)
        self.assertIn("fetch-depth: 0", run.stdout)

    def test_the_action_finds_the_base_of_a_merge_queue(self):
        event = self.scratch / "event.json"
        event.write_text(json.dumps({"merge_group": {"base_sha": self.commit()}}, indent=2))
        self.env.update(GITHUB_EVENT_NAME="merge_group", GITHUB_EVENT_PATH=str(event))
        self.assertEqual(self.run_action("-p commands/gpu").returncode, 0)

    def test_the_action_refuses_a_checkout_without_the_pull_request(self):
        self.env.update(GITHUB_EVENT_NAME="pull_request_target", GITHUB_SHA=self.commit())
        run = self.run_action("-p commands/gpu")
        self.assertEqual(run.returncode, 2)
        self.assertIn("lacks the pull request", run.stdout)

    def test_the_action_trusts_a_workspace_that_another_user_owns(self):
        if os.geteuid() != 0:
            self.skipTest("only root can give a folder away")
        self.commit()
        self.shell("git update-ref refs/remotes/origin/main HEAD && chown -R nobody .")
        self.env.update(GITHUB_BASE_REF="main", GITHUB_WORKSPACE=str(self.root))
        self.assertEqual(self.run_action("-p commands/gpu").returncode, 0)

    def test_the_recipes_configure_the_base_if_the_verdict_needs_that(self):
        self.env.update(GITHUB_BASE_REF="main", CI_MERGE_REQUEST_DIFF_BASE_SHA=self.commit())
        self.shell("git update-ref refs/remotes/origin/main HEAD; echo A=1 >flags; git add flags")
        script = yaml.safe_load((REPO / "docs/gitlab-ci.yml").read_text())[".incmap"]["script"]
        for command, status in (("", 3), ("echo 'it is there'", 0)):
            self.env["INCMAP_CONFIGURE"] = command
            self.assertEqual(self.run_action("-p commands/gpu").returncode, status)
            self.assertEqual(self.shell("\n".join(script)).returncode, status)

    def test_github_action(self):
        run = self.run_action("--all\n-p 'commands/gpu'")
        self.assertEqual(run.returncode, 1)
        self.assertIn("::error file=src/backends/common/Reduce.hpp,line=8", run.stdout)
        self.assertIn("simd reaches gpu", (self.root / "summary.md").read_text())
        self.assertEqual(json.loads((self.root / "out.sarif").read_text())["version"], "2.1.0")

    def test_gitlab_job(self):
        job = yaml.safe_load((REPO / "docs/gitlab-ci.yml").read_text())[".incmap"]
        self.env["INCMAP_ARGS"] = "-p commands/gpu"
        self.assertEqual(self.shell("\n".join(job["script"])).returncode, 1)
        reports = job["artifacts"]["reports"]
        items = json.loads((self.root / reports["codequality"]).read_text())
        self.assertEqual(
            [item["check_name"] for item in items], ["backends-are-isolated", "left-out"]
        )
        suite = ElementTree.parse(self.root / reports["junit"]).getroot()[0]
        self.assertEqual(suite.get("failures"), "1")
        self.assertTrue(any((self.root / job["cache"]["paths"][0]).iterdir()))
