"""Opens the HTML report of a scratch project in a headless browser."""

import json
import os
import shutil
import unittest

from sample import SampleCase
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.ui import WebDriverWait


def start_chromium():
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


def start_firefox():
    driver = os.environ.get("INCMAP_GECKODRIVER") or shutil.which("geckodriver")
    if not driver:
        raise unittest.SkipTest("geckodriver is not installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # It would call home.
    return webdriver.Firefox(service=FirefoxService(driver, log_path=os.devnull), options=options)


class BrowserCase(SampleCase):
    start = staticmethod(start_chromium)

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.resize(1200, 800)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def write(self, files):
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text)

    def compile(self, sources):
        """Writes the database that `-p .` reads."""
        flags = "-Isrc/backends -Iinclude"
        commands = [
            {"directory": ".", "file": each, "command": f"c++ {flags} -c {each}"}
            for each in sources
        ]
        self.write({"compile_commands.json": json.dumps(commands)})

    def report(self, arguments):
        """Opens the report away from the project, as one that has travelled."""
        run = self.shell(f"incmap {arguments} --format html -o ../report.html")
        self.assertIn(run.returncode, (0, 1, 3), run.stderr)
        self.open("")

    def failing_report(self):
        """It has a violation, stale docs, and names that look like markup."""
        self.shell("doxygen docs/Doxyfile")
        self.make_stale()
        with open(self.root / "src/core/Main.cpp", "a") as source:
            source.write('#include "</script><img src=x onerror=alert(1)"\n')
        (self.root / "src/core/a&b #<i>%41+.h").write_text("#include <gpu/GpuKernels.hpp>\n")
        self.shell("sed -i /numeric/d src/backends/simd/SimdBackend.cpp")
        self.report("check -p commands/gpu --docs build/html")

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

    def titles(self, selector):
        """Of parts of a picture."""
        found = self.browser.find_elements(By.CSS_SELECTOR, f"svg {selector} title")
        return [title.get_attribute("textContent") for title in found]

    def moving(self, action):
        """Does something that changes the address, and waits for its view."""
        self.script("window.moved = false; window.onhashchange = () => window.moved = true")
        action()
        WebDriverWait(self.browser, 20, 0.02).until(lambda _: self.script("return window.moved"))

    def follow(self, text):
        self.moving(self.browser.find_element(By.LINK_TEXT, text).click)

    def back(self):
        self.moving(self.browser.back)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def is_in_view(self, selector):
        """Whether nothing hides the middle of it."""
        return self.script(
            """const box = arguments[0].getClientRects()[0];
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return arguments[0].contains(top);""",
            self.find(selector),
        )

    def search_box(self):
        return self.find("input")

    def crawl(self, check=lambda: None):
        """Visits every address that the links lead to, none of which may be dead. Returns them."""
        seen, waiting = set(), ["#overview"]
        while waiting:
            address = waiting.pop()
            if address.split("&line")[0] in seen:
                continue
            seen.add(address.split("&line")[0])
            waiting += self.script(
                "history.pushState(null, '', arguments[0]); showAddress();"
                "return [...document.querySelectorAll('a')].map((a) => a.getAttribute('href'))",
                address,
            )
            with self.subTest(address):
                self.assertEqual(address[0], "#")
                self.assertNotIn("Not in this report", self.texts("h2"))
                self.assertNotRegex(self.texts("main")[0], r"undefined|NaN|null|false|\[object")
                check()
        return seen
