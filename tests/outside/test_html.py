"""The HTML report in headless Chromium."""

import json
import os
import shutil

from sample import SampleCase
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
        "disable-dev-shm-usage",
    ):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:  # Chromium does not start as root otherwise.
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BrowserCase(SampleCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.resize(1200, 800)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def report(self, arguments):
        """Opens the report away from the project, as one that has travelled."""
        run = self.shell(f"incmap {arguments} --format html -o ../report.html")
        self.assertIn(run.returncode, (0, 1, 3), run.stderr)
        self.open("")

    def open(self, address):
        self.browser.get("about:blank")
        self.browser.get((self.scratch / "report.html").as_uri() + address)

    def script(self, body, *arguments):
        return self.browser.execute_script(body, *arguments)

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((each) => each.checkVisibility()).map((each) => each.textContent.trim())",
            selector,
        )

    def moving(self, action):
        """Does something that changes the address, and waits for its view."""
        self.script("moved = false; addEventListener('hashchange', () => moved = true)")
        action()
        WebDriverWait(self.browser, 20, 0.02).until(lambda _: self.script("return moved"))

    def follow(self, text):
        self.moving(self.browser.find_element(By.LINK_TEXT, text).click)

    def back(self):
        self.moving(self.browser.back)

    def search_box(self):
        return self.browser.find_element(By.CSS_SELECTOR, "input")

    def crawl(self, check):
        """Visits every address that the links lead to. Returns them."""
        seen, waiting = set(), ["#overview"]
        while waiting:
            address = waiting.pop()
            if address.split("&line")[0] in seen:
                continue
            seen.add(address.split("&line")[0])
            waiting += self.script(
                "history.pushState(null, '', arguments[0]); dispatchEvent(new Event('hashchange'));"
                "return [...document.querySelectorAll('a')].map((a) => a.getAttribute('href'))",
                address,
            )
            with self.subTest(address):
                self.assertEqual(address[0], "#")
                check()
        return seen


class FailingReport(BrowserCase):
    def setUp(self):
        super().setUp()
        self.shell("doxygen docs/Doxyfile")
        self.make_stale()
        with open(self.root / "src/core/Main.cpp", "a") as source:
            source.write('#include "</script><img src=x onerror=alert(1)"\n')
        (self.root / "src/core/a&b #<i>%41+.h").write_text("#include <gpu/GpuKernels.hpp>\n")
        self.shell("sed -i /numeric/d src/backends/simd/SimdBackend.cpp")
        self.report("check -p commands/gpu --docs build/html")

    def test_a_violation_marks_its_line_and_opens_its_sources(self):
        self.assertEqual(self.texts("h1"), ["Failed: tinynn"])
        self.assertEqual(self.texts("h2")[0], "What to fix first")
        self.follow("simd reaches gpu")
        (card,) = self.texts("article")
        self.assertEqual(card.count("defined(TINYNN_GPU)"), 1)
        (blamed,) = self.texts(".marked")
        self.assertIn("Reduce.hpp:8 #include <gpu/GpuKernels.hpp> to blame", blamed)
        self.assertEqual(self.texts("section li"), ["src/backends/simd/SimdBackend.cpp"])

    def test_each_stale_graph_has_a_picture_and_causes_that_lead_back(self):
        graphs = self.json("check --docs build/html --format json")["graphs"]
        stale = [graph for graph in graphs if graph["verdict"] == "stale"]
        self.follow(f"{len(stale)} stale graphs")
        self.assertEqual(len(self.texts("tbody tr")), len(stale))
        for graph in stale:
            self.open(f"#graph?path={graph['path']}")
            self.assertEqual(len(self.texts("article")), len(graph["causes"]))
            self.assertTrue(self.texts("svg .added, svg .removed"), graph)
            added = self.browser.find_elements(By.CSS_SELECTOR, "svg .added title")
            names = {title.get_attribute("textContent") for title in added}
            self.assertEqual(names, set(graph["only_expected"]))
            self.moving(self.browser.find_element(By.CSS_SELECTOR, "h4 a").click)
            self.assertIn(graph["file"], self.texts("td:first-child"))

    def test_pictures_mark_changes_by_more_than_colour(self):
        self.assertIn("+ Reduce.hpp", self.texts("svg .added text"))
        self.assertIn("numeric (include removed)", self.texts("svg text"))
        removed = self.browser.find_element(By.CSS_SELECTOR, "svg .removed path")
        self.assertNotEqual(removed.value_of_css_property("stroke-dasharray"), "none")

    def test_a_file_shows_its_includes_and_its_includers(self):
        self.open("#file?path=src/backends/gpu/GpuKernels.hpp")
        places = self.texts("td .place")
        self.assertIn("src/backends/gpu/GpuKernels.hpp:4", places)
        self.assertIn("src/backends/common/Reduce.hpp:8", places)
        self.follow("src/core/a&b #<i>%41+.h:1")
        self.assertEqual(self.texts("h2"), ["src/core/a&b #<i>%41+.h"])
        self.assertIn("GpuKernels.hpp", self.texts("tr.marked")[0])

    def test_a_search_has_an_address_and_back_brings_it_back(self):
        self.follow("Graphs")
        self.search_box().send_keys("main.cpp includes stale")
        address = "#" + self.browser.current_url.split("#")[1]
        self.follow("src/core/Main.cpp")
        self.assertEqual(self.texts("h2"), ["What src/core/Main.cpp includes"])
        for come_back in (self.back, self.browser.refresh, lambda: self.open(address)):
            come_back()
            self.assertEqual(self.search_box().get_attribute("value"), "main.cpp includes stale")
            self.assertEqual(self.texts("td:first-child"), ["src/core/Main.cpp"])

    def test_a_matrix_cell_opens_by_keyboard_and_back_returns_to_it(self):
        def focused():
            return self.browser.switch_to.active_element

        self.follow("Components")
        for _ in range(40):
            if focused().get_attribute("title") == "From simd to gpu":
                break
            focused().send_keys(Keys.TAB)
        self.assertEqual(focused().text, "indirect\nbroken")
        self.moving(lambda: focused().send_keys(Keys.ENTER))
        self.assertIn("GpuKernels.hpp (frees 1 source)", self.texts("main li")[0])
        self.back()
        self.assertEqual(focused().get_attribute("title"), "From simd to gpu")

    def test_every_link_leads_to_a_view_that_fits_a_phone_and_keeps_text_as_text(self):
        def check():
            self.assertNotIn("Not in this report", self.texts("h2"))
            self.assertNotRegex(self.texts("main")[0], "undefined|NaN|\\[object")
            is_wide, markup = self.script(
                "return [document.documentElement.scrollWidth > innerWidth,"
                " document.querySelector('img, i, link, [src]')]"
            )
            self.assertEqual((is_wide, markup), (False, None))

        self.resize(360, 640)
        views = {address.split("?")[0] for address in self.crawl(check)}
        self.assertEqual(len(views), 11, views)

    def test_an_unknown_address_says_so(self):
        for address in ("#nowhere", "#finding?id=0", "#list?id=length", "#cell?from=%zz"):
            self.open(address)
            self.assertEqual(self.texts("h2"), ["Not in this report"])

    def test_the_verdict_and_findings_need_no_script(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(
            self.browser.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False}
        )
        self.open("")
        text = self.browser.find_element(By.TAG_NAME, "body").text
        for words in ("Failed", "simd reaches gpu", "missing from the docs", "scripts switched on"):
            self.assertIn(words, text)

    def test_follows_light_and_dark(self):
        backgrounds = []
        for scheme in ("light", "dark"):
            media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
            body = self.browser.find_element(By.TAG_NAME, "body")
            backgrounds.append(body.value_of_css_property("background-color"))
        self.assertEqual(backgrounds, ["rgba(255, 255, 255, 1)", "rgba(13, 17, 23, 1)"])


class OtherReports(BrowserCase):
    def test_a_passing_report_names_its_commit_its_baseline_and_what_it_left_out(self):
        self.shell("incmap baseline -p commands/gpu")
        commit = self.commit()
        self.report("check -p commands/gpu")
        self.assertEqual(self.texts("h1"), ["Passed: tinynn"])
        self.assertIn(commit[:10], self.texts("header")[0])
        self.assertIn("accepted simd reaches gpu", self.texts("article.accepted")[0])
        self.follow("3 files")
        self.assertIn("src/core/Main.cpp", self.texts("main li"))

    def test_a_change_and_its_blame_are_shown(self):
        self.commit()
        self.make_stale()
        commit = self.commit()
        self.report("check -p commands/gpu --base HEAD~ --blame")
        (new,) = self.texts("[data-kind=violation] article")
        self.assertRegex(new, f"error new reference reaches gpu.*this change.*{commit[:10]}")
        self.assertIn("same simd reaches gpu", self.texts("[data-kind=older] article")[0])
        self.follow("Change")
        self.follow("reference reaches gpu: 0 -> 2 sources")
        self.assertEqual(self.texts("h2"), ["From reference to gpu"])

    def test_files_can_be_looked_up_with_docs_alone(self):
        self.shell("rm .incmap.yaml")
        self.report("check --docs docs/graphs")
        self.open("#file?path=src/backends/simd/SimdBackend.hpp")
        self.assertIn("src/core/Main.cpp:4", self.texts("td .place"))

    def test_an_audit_of_maps_has_no_dead_link(self):
        self.shell("sed -i /^build/d .incmap.yaml")
        self.report("audit --docs docs/graphs")
        seen = self.crawl(lambda: self.assertNotIn("Not in this report", self.texts("h2")))
        self.assertIn("#cell?from=simd&to=gpu", seen)

    def test_a_moved_file_shows_where_it_was_and_is(self):
        self.shell("doxygen docs/Doxyfile; mv src/core src/app; rm .incmap.yaml")
        self.report("check --docs build/html")
        self.assertEqual(self.texts("svg text"), ["\u2212 src/core/Main.cpp", "+ src/app/Main.cpp"])

    def test_a_large_report_keeps_every_kind_and_its_headings_in_view(self):
        names = [f"part{number:02}" for number in range(53)]
        for number, name in enumerate(names):
            folder = self.root / "src/backends" / name
            folder.mkdir()
            (folder / "api.h").write_text("")
            others = (names * 2)[number + 1 : number + 33]
            (folder / "code.cpp").write_text("".join(f"#include <{n}/api.h>\n" for n in others))
        sources = [f"src/backends/{name}/code.cpp" for name in names]
        commands = [
            {"directory": ".", "file": each, "command": f"c++ -Isrc/backends -c {each}"}
            for each in sources
        ]
        (self.root / "compile_commands.json").write_text(json.dumps(commands))
        self.make_stale()
        self.report("check -p .")
        self.assertTrue(self.texts("[data-kind=stale] article"))
        self.follow("Show all 1696 violations")
        self.browser.find_element(By.TAG_NAME, "button").click()
        self.assertEqual(len(self.texts("article")), 1696)
        at_top = "return document.elementFromPoint(100, arguments[0]).closest('nav, h3').tagName"
        self.script("scrollTo(0, 5000)")
        self.assertEqual([self.script(at_top, y) for y in (10, 60)], ["NAV", "H3"])

        self.follow("Components")
        cell = self.browser.find_element(By.CSS_SELECTOR, "[title='From part51 to part52']")
        self.script("arguments[0].scrollIntoView({block: 'center', inline: 'center'})", cell)
        headings_in_view = """
            const box = document.querySelector(".matrix").getBoundingClientRect();
            const cell = arguments[0].getBoundingClientRect();
            return [[box.left + 9, cell.top + 9], [cell.left + 9, box.top + 9]].map(
                (point) => document.elementFromPoint(...point).textContent);"""
        self.script("document.querySelector('.matrix').scrollIntoView()")
        self.assertEqual(self.script(headings_in_view, cell), ["part51", "part52"])
        self.moving(cell.click)
        top = self.script("return document.querySelector('h2').getBoundingClientRect().top")
        self.assertTrue(0 < top < 400, top)
        self.assertEqual(self.texts("h3")[1:], ["1 finding", "1 direct include"])
        self.back()
        self.assertEqual(self.script(headings_in_view, cell), ["part51", "part52"])
