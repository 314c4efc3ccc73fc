"""The installed program, through the real CMake, pip and pre-commit."""

import functools
import http.server
import os
import shutil
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from sample import INCMAP, REPO, SampleCase

sys.path.append(str(REPO / "scripts/lib"))
import released_wheel  # noqa: E402

GIT = "git -c user.name=Test -c user.email=test@example.org"
LEAK = "echo '#include <gpu/GpuKernels.hpp>' >> src/backends/reference/ReferenceBackend.cpp"


class Installed(SampleCase):
    """The wheel here holds the usual build. scripts/verify/check-archive tries the portable one."""

    def setUp(self):
        super().setUp()
        self.prefix = self.scratch / "any place"
        self.run_well(f"cmake --install {Path(INCMAP).parents[1]} --prefix '{self.prefix}' --strip")
        self.env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS="", PIP_DISABLE_PIP_VERSION_CHECK="1")

    def shell(self, line):
        """Without the built incmap on the PATH."""
        return super().shell(f"PATH=/usr/bin:/bin; {line}")

    def run_well(self, line):
        run = self.shell(line)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def write_wheel(self, folder):
        folder.mkdir(parents=True)
        self.run_well(f"python3 -B {REPO}/scripts/lib/write-wheel '{self.prefix}' {folder}")

    def configure(self, call):
        with open(self.root / "CMakeLists.txt", "a") as lists:
            lists.write(f"find_package(incmap 0.1 REQUIRED)\n{call}\n")
        self.shell("sed -i /EXPORT_COMPILE_COMMANDS/d CMakeLists.txt")
        return self.shell(f"PATH='{self.prefix}/bin':$PATH cmake -B ../out -G Ninja")

    def test_cmake_makes_the_check_a_test(self):
        self.assertEqual(self.configure("incmap_add_check()").stderr, "")
        ctest = "ctest --test-dir ../out --no-tests=error --verbose -R '^incmap$'"
        self.assertIn("isolation (3 units", self.run_well(ctest))
        run = self.shell(f"{LEAK}; {ctest}")
        self.assertNotEqual(run.returncode, 0)
        self.assertIn("reference reaches gpu", run.stdout)

    def test_cmake_passes_on_a_name_and_options(self):
        self.configure('incmap_add_check(NAME includes ARGS --report "json=../a b.json")')
        self.run_well(
            "ctest --test-dir ../out --no-tests=error -R includes && test -s '../a b.json'"
        )

    def test_cmake_refuses_options_out_of_place(self):
        self.assertIn("after ARGS", self.configure("incmap_add_check(--all)").stderr)

    def test_pip_installs_and_removes_the_wheel(self):
        self.write_wheel(self.scratch / "wheels")
        self.run_well("python3 -m venv ../env && ../env/bin/pip install -f ../wheels incmap")
        self.assertIn("18 fresh", self.run_well("../env/bin/incmap check"))
        self.run_well("test -f ../env/share/cmake/incmap/incmapConfig.cmake")
        self.run_well("../env/bin/pip uninstall -y incmap && test ! -e ../env/bin/incmap")

    def serve_hook(self):
        """Names the hook in the sample's settings, at a server that is laid out as GitHub is."""
        program = os.environ.get("INCMAP_PRE_COMMIT")
        if not program:
            self.skipTest("INCMAP_PRE_COMMIT does not name pre-commit")
        source = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (source / "scripts/lib").mkdir(parents=True)
        for name in (
            ".pre-commit-hooks.yaml",
            "CMakeLists.txt",
            "pyproject.toml",
            "scripts/lib/released_wheel.py",
        ):
            shutil.copy(REPO / name, source / name)
        site = self.scratch / "site"
        self.run_well(f"cd {source} && git init -q && git add . && {GIT} commit -qm work")
        self.run_well(f"git clone -q --bare {source} {site}/incmap.git")
        self.run_well(f"cd {site}/incmap.git && git tag v1.0 && git update-server-info")

        class Quiet(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        (self.root / ".pre-commit-config.yaml").write_text(
            f"repos: [{{repo: 'http://127.0.0.1:{server.server_port}/incmap.git', rev: v1.0,"
            " hooks: [{id: incmap}, {id: incmap-tree, stages: [manual]}]}]"
        )
        self.env["no_proxy"] = "127.0.0.1"
        self.commit()
        self.run_well(f"{program} install")
        return program, site / f"incmap/releases/download/v{released_wheel.VERSION}"

    def test_pre_commit_installs_the_hook_from_the_release(self):
        program, release = self.serve_hook()
        self.write_wheel(release)
        commit = f"{GIT} commit --allow-empty -m work 2>&1"
        self.assertNotIn("deprecated", self.run_well(f"{LEAK}; {commit}"))
        for line in (f"{program} run --all-files --hook-stage manual", f"{commit} -a"):
            run = self.shell(line)
            self.assertEqual(run.returncode, 1)
            self.assertIn("reference reaches gpu", run.stdout)

    def test_pre_commit_says_what_to_do_without_a_release(self):
        program, _ = self.serve_hook()
        run = self.shell(f"{program} run")
        self.assertNotEqual(run.returncode, 0)
        self.assertRegex(run.stdout, "(?s)404.*PIP_FIND_LINKS")
        self.write_wheel(self.scratch / "wheels")
        self.run_well(f"PIP_FIND_LINKS={self.scratch}/wheels {program} run")


class Origins(unittest.TestCase):
    def test_each_way_to_name_a_repository_leads_to_its_wheels(self):
        release = f"https://example.org/o/incmap/releases/download/v{released_wheel.VERSION}"
        for origin, place in (
            ("https://example.org/o/incmap/", release),
            ("https://user:secret@example.org/o/incmap.git", release),
            ("git@example.org:o/incmap.git", release),
            ("ssh://git@example.org:22/o/incmap", release),
            ("/any place/incmap", "file:///any%20place/incmap/build"),
        ):
            self.assertEqual(released_wheel.wheels_of(origin), place)
