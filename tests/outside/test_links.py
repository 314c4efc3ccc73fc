"""The HTML report's links, and Back, in Chromium and in Firefox."""

import browser
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys


class InChromium(browser.BrowserCase):
    def test_a_search_has_an_address_and_back_brings_it_back(self):
        self.failing_report()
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
        self.failing_report()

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

    def test_an_unknown_address_says_so(self):
        self.failing_report()
        for address in ("#nowhere", "#finding?id=0", "#list?id=length", "#cell?from=%zz"):
            self.open(address)
            self.assertEqual(self.texts("h2"), ["Not in this report"])

    def test_no_link_is_dead(self):
        self.failing_report()
        self.assertIn("#cell?from=simd&to=gpu", self.crawl())

    def test_an_audit_of_maps_has_no_dead_link(self):
        self.shell("sed -i /^build/d .incmap.yaml")
        self.report("audit --docs docs/graphs")
        self.assertIn("#cell?from=simd&to=gpu", self.crawl())

    def report_of_removals(self):
        """The change takes simd's way to gpu out, deletes a file, and adds a violation."""
        self.write({"src/backends/common/Old.hpp": "#include <simd/SimdBackend.hpp>\n"})
        self.commit()
        self.shell("git rm src/*/*/Old.hpp; sed -i /Reduce/d src/backends/simd/SimdBackend.cpp")
        self.shell("echo '#include <gpu/GpuKernels.hpp>' >> src/backends/reference/*.cpp")
        self.report("check -p commands/gpu --base HEAD")

    def test_what_a_change_removes_can_be_followed(self):
        self.report_of_removals()
        self.follow("Change")
        lines = self.texts("main li a")
        self.assertIn("dependency gone: common -> simd", lines)
        for line in lines:
            self.follow(line)
            self.assertEqual(self.texts("tr.marked td:last-child"), [line])
            self.back()
        self.follow("dependency gone: simd -> common")
        self.assertEqual(
            self.texts("section:nth-of-type(2) td"),
            ["src/backends/simd/SimdBackend.cpp", "5", "src/backends/common/Reduce.hpp"],
        )
        self.crawl()

    def test_each_count_of_a_change_opens_that_many(self):
        self.report_of_removals()
        counts = self.texts("header p:nth-of-type(2) a")
        self.assertEqual([count.split()[1] for count in counts], ["new", "resolved"])
        for count, items in zip(counts, ("article", "h3.marked + ul li"), strict=True):
            self.follow(count)
            self.assertEqual(len(self.texts(items)), int(count.split()[0]))

    def test_a_link_to_a_late_include_shows_its_row(self):
        self.write({"src/backends/simd/All.hpp": "#include <vector>\n" * 250})
        self.shell("echo '#include <gpu/GpuKernels.hpp>' >> src/backends/simd/All.hpp")
        self.report("check")
        self.moving(self.browser.find_element(By.PARTIAL_LINK_TEXT, "All.hpp:251").click)
        self.assertEqual(self.texts("tr.marked .place"), ["src/backends/simd/All.hpp:251"])
        self.assertTrue(self.is_in_view("tr.marked a"))


class InFirefox(InChromium):
    start = staticmethod(browser.start_firefox)

    def resize(self, width, height):
        self.browser.set_window_size(width, height)

    def tearDown(self):
        """Its driver keeps no log of the page's errors."""
