"""The HTML report in headless Chromium."""

import os
import shutil

from sample import SampleCase
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys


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


class Report(SampleCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.shell("doxygen docs/Doxyfile; mkdir out")
        self.make_stale()
        with open(self.root / "src/core/Main.cpp", "a") as source:
            source.write('#include "<img src=x onerror=alert(1)"\n')
        self.shell("sed -i /numeric/d src/backends/simd/SimdBackend.cpp")
        self.shell(
            "incmap check -p commands/gpu --docs build/html --format html -o out/report.html"
        )
        self.browser.get((self.root / "out/report.html").as_uri())

    def texts(self, selector):
        found = self.browser.find_elements(By.CSS_SELECTOR, selector)
        return [element.text for element in found if element.is_displayed()]

    def test_opens_on_the_verdict_and_loads_nothing(self):
        self.assertEqual(self.texts("h1"), ["incmap: Failed"])
        self.assertEqual(self.texts("h2")[0], "What to fix first")
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "img, link, [src]"), [])
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_pictures_mark_changes_by_more_than_colour(self):
        self.assertIn("+ Reduce.hpp", self.texts("svg .node.added"))
        self.assertIn("+ <img src=x onerror=alert(1)", self.texts("svg .node.added"))
        self.assertEqual(self.texts("svg .edge.removed"), ["removed"])
        dashed = self.browser.find_elements(By.CSS_SELECTOR, "svg .removed [stroke-dasharray]")
        self.assertTrue(dashed)

    def test_a_matrix_cell_opens_by_keyboard(self):
        for _ in range(40):
            self.browser.switch_to.active_element.send_keys(Keys.TAB)
            label = self.browser.switch_to.active_element.get_attribute("aria-label") or ""
            if label.startswith("simd to gpu"):
                break
        self.assertEqual(self.texts("[id^=cell]"), [])
        self.browser.switch_to.active_element.send_keys(Keys.ENTER)
        (panel,) = self.texts("[id^=cell]")
        self.assertIn(
            "#include <gpu/GpuKernels.hpp> when defined(TINYNN_GPU) frees 1 source", panel
        )

    def test_the_table_is_searchable_and_linked(self):
        self.browser.find_element(By.ID, "search").send_keys("main.cpp includes stale")
        self.assertEqual(self.texts("#graphs td:first-child"), ["src/core/Main.cpp"])
        self.browser.find_element(By.LINK_TEXT, "src/core/Main.cpp").click()
        self.assertIn("Main.cpp File Reference", self.browser.title)

    def test_follows_light_and_dark(self):
        backgrounds = []
        for scheme in ("light", "dark"):
            media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
            body = self.browser.find_element(By.TAG_NAME, "body")
            backgrounds.append(body.value_of_css_property("background-color"))
        self.assertEqual(backgrounds, ["rgba(255, 255, 255, 1)", "rgba(13, 17, 23, 1)"])
