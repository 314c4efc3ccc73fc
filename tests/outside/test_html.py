"""The HTML report in headless Chromium."""

from browser import BrowserCase
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait


class FailingReport(BrowserCase):
    def setUp(self):
        super().setUp()
        self.failing_report()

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
            self.assertEqual(set(self.titles(".added")), set(graph["only_expected"]))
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

    def test_every_view_fits_a_phone_and_keeps_text_as_text(self):
        def check():
            is_wide, markup = self.script(
                "return [document.documentElement.scrollWidth > innerWidth,"
                " document.querySelector('img, i, link, [src]')]"
            )
            self.assertEqual((is_wide, markup), (False, None))

        self.resize(360, 640)
        views = {address.split("?")[0] for address in self.crawl(check)}
        self.assertEqual(len(views), 12, views)

    def test_a_search_covers_all_that_a_finding_holds_and_the_counts_follow_it(self):
        for words, heading in (
            ("src/backends/gpu/GpuKernels.hpp simd", "1 of 2 violations"),  # The target.
            ("ReferenceBackend_8cpp__incl", "1 of 4 causes of stale docs"),  # A graph.
        ):
            self.open(f"#findings?q={words}")
            self.assertEqual(self.texts("h3"), [heading])
            self.assertIn(heading, self.texts("main .counts a"))
            self.assertRegex(self.texts("[role=status]")[0], "^1 of ")
            self.assertIn(words.split()[0], self.texts(".hits")[0])

    def test_a_picture_keeps_its_size_and_a_line_number_stays_whole_in_a_narrow_window(self):
        self.open("#components")
        label = self.find("svg text")
        size = label.size
        self.resize(240, 640)
        self.assertEqual(label.size, size)
        self.write({"src/core/Late.cpp": "\n" * 1233 + '#include "Main.cpp"\n'})
        self.report("check")
        self.open("#file?path=src/core/Late.cpp")
        lines_of_number = """
            const place = document.querySelector("td .place"), tops = new Set();
            place.style.cssText = `display: block; width: ${arguments[0]}ch`;
            const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
            while (texts.nextNode())
              for (const {index} of texts.currentNode.data.matchAll(/\\d/g)) {
                const range = new Range();
                range.setStart(texts.currentNode, index);
                range.setEnd(texts.currentNode, index + 1);
                tops.add(range.getBoundingClientRect().top);
              }
            return tops.size;"""
        self.assertEqual({self.script(lines_of_number, width) for width in range(8, 24)}, {1})

    def test_the_picture_of_the_components_is_red_where_the_blame_lies(self):
        self.follow("Components")
        self.assertEqual(self.titles(".blamed"), ["common \u2192 gpu: 1 direct include"])
        self.assertEqual(
            self.find("svg .blamed .head").value_of_css_property("fill"), "rgb(185, 28, 28)"
        )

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
        self.addCleanup(
            self.browser.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"features": []}
        )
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

    def test_a_search_finds_a_source_that_the_card_does_not_name(self):
        sources = [f"src/backends/simd/{name}.cpp" for name in "abcdez"]
        self.write(dict.fromkeys(sources, "#define TINYNN_GPU\n#include <common/Reduce.hpp>\n"))
        self.compile(sources)
        self.report("check -p .")
        self.open("#findings?q=z.cpp")
        self.assertEqual(self.texts("h4 a"), ["simd reaches gpu"])
        self.open("#file?path=src/backends/simd/z.cpp")
        self.assertEqual(self.texts("h4 a"), ["simd reaches gpu"])

    def test_a_file_lists_the_includers_that_are_ignored_uncompiled_or_unsure(self):
        self.shell("echo 'ignore: [test/**]' >> .incmap.yaml")
        self.write({"src/core/Fixture.h": "", "other/Fixture.h": ""})
        self.write({"src/core/Unbuilt.cpp": '#include "Fixture.h"\n'})
        self.write({"test/a.cpp": '#include "../src/core/Fixture.h"\n'})
        self.write({"test/b.cpp": "#include <Fixture.h>\n"})
        self.report("check")
        self.open("#file?path=src/core/Fixture.h")
        self.assertEqual(
            self.texts("h3")[1:3],
            ["It is the target of 2 includes", "1 include without a known target may mean it"],
        )
        self.assertEqual(
            dict(zip(self.texts("td .place"), self.texts("td:last-child"), strict=True)),
            {
                "src/core/Unbuilt.cpp:1": "not compiled",
                "test/a.cpp:1": "ignored; not compiled",
                "test/b.cpp:1": "ignored; not compiled",
            },
        )

    def test_a_missing_header_opens_its_include_and_its_units(self):
        self.shell("echo '#include <absent.h>' >> include/tinynn/Backend.hpp")
        self.report("check")
        self.moving(self.browser.find_element(By.PARTIAL_LINK_TEXT, "not found in 3 units").click)
        self.assertEqual(self.texts("h3"), ["1 header", "1 include", "3 units"])
        self.assertEqual(self.texts("td .place"), ["include/tinynn/Backend.hpp:10"])
        self.assertIn("src/core/Main.cpp", self.texts("td:first-child"))

    def test_a_node_that_only_the_limit_moves_is_not_drawn_as_an_edit(self):
        self.shell(r"printf 'EXTRACT_ALL = YES\nDOT_GRAPH_MAX_NODES = 4\n' >> docs/Doxyfile")
        plain, longer = '#include "b.h"\n', '#include "b.h"\n#include "new.h"\n'
        self.write({"src/b.h": '#include "c.h"\n', "src/c.h": '#include "d.h"\n'})
        self.write({"src/d.h": "", "src/new.h": ""})
        for before, after, words in ((plain, longer, "pushed out"), (longer, plain, "let in")):
            self.write({"src/a.h": before})
            self.shell("rm -rf build; doxygen docs/Doxyfile")
            self.write({"src/a.h": after})
            self.report("check --docs build/html")
            self.open("#graph?path=build/html/a_8h__incl.map")
            self.assertEqual(self.titles(".by-limit"), ["src/d.h"])
            self.assertEqual(len(self.texts("svg .edge:not(.same)")), 1)
            heading = f"1 node {words} by Doxygen's node limit (DOT_GRAPH_MAX_NODES = 4)"
            self.assertIn(heading, self.texts("h3"))

    def test_a_permitted_chain_fills_its_cell_and_an_implied_arrow_is_left_out(self):
        self.write({"src/backends/app/main.h": "#include <ui/ui.h>\n#include <db/db.h>\n"})
        self.write({"src/backends/ui/ui.h": "#include <db/db.h>\n"})
        self.write({"src/backends/db/db.h": "#include <os/os.h>\n", "src/backends/os/os.h": ""})
        self.shell("sed -i 's/independent: .*/independent: [gpu, simd]/' .incmap.yaml")
        self.report("check")
        self.follow("Components")
        arrows = [title.split(":")[0] for title in self.titles(".edge")]
        self.assertIn("ui \u2192 db", arrows)
        self.assertNotIn("app \u2192 db", arrows)
        self.assertEqual(self.texts(".matrix [title='From os to app']"), [])
        cell = self.find(".matrix [title='From app to os']")
        self.assertEqual(cell.text, "indirect")
        self.moving(cell.click)
        self.assertEqual(
            self.texts("td .place"), ["src/backends/app/main.h:2", "src/backends/db/db.h:1"]
        )

    def test_a_stray_include_does_not_hide_a_weighty_arrow(self):
        for name, uses in {"a": "bbbbccccc", "b": "ccc", "c": "b"}.items():
            code = "".join(f"#include <{used}/api.h>\n" for used in uses)
            self.write({f"src/backends/{name}/api.h": "", f"src/backends/{name}/code.cpp": code})
        self.shell("sed -i 's/independent: .*/independent: [gpu, simd]/' .incmap.yaml")
        self.report("check")
        self.follow("Components")
        arrows = {title[0] + title[4] for title in self.titles(".edge") if title[1] == " "}
        self.assertEqual(arrows, {"ab", "bc", "cb"})

    def test_the_bars_of_the_costs_are_as_long_as_the_command_says(self):
        self.write({"include/Big.h": "// text\n" * 500_000})
        self.shell("sed -i '4a #include <Big.h>' include/tinynn/Backend.hpp")
        costs = self.json("cost --format json")
        self.report("check")
        self.follow("Cost")
        self.assertIn("Bytes are not seconds", self.texts("strong")[0])
        headers = costs["headers"]
        self.assertEqual(self.texts("section:first-of-type .place"), [h["file"] for h in headers])
        bars = self.browser.find_elements(By.CSS_SELECTOR, "section:first-of-type .bar")
        scale = bars[0].size["width"] / headers[0]["bytes"]
        for bar, header in zip(bars, headers, strict=True):
            self.assertAlmostEqual(bar.size["width"], header["bytes"] * scale, delta=1.5)
        self.assertLess(bars[0].size["width"], 600)  # Its labels do not widen it.
        part = self.find(".bar a")
        self.assertEqual(part.get_attribute("title"), "Line 5, <Big.h>: 12.0 MB")
        self.assertAlmostEqual(part.size["width"], 12_000_000 * scale, delta=1.5)
        self.moving(part.click)
        self.assertEqual(self.texts("tr.marked .place"), ["include/tinynn/Backend.hpp:5"])
        self.assertIn("compiles 3 of 3 units again", self.texts("main")[0])

    def test_a_fault_in_a_diagram_is_listed_until_it_is_accepted(self):
        config = "components: {all: {folders: 'lib/*'}}\nrules: [{diagram: d.mmd}]\n"
        self.write({".incmap.yaml": config, "d.mmd": "graph TD\na --> b\n"})
        self.write({"lib/a/a.cpp": "", "lib/b/b.h": ""})
        self.compile(["lib/a/a.cpp"])
        for command, heading in ("true", "1 fault in a diagram"), ("incmap baseline -p .", "1 acc"):
            self.shell(command)
            self.report("audit -p .")
            self.open("#findings")
            self.assertIn(heading, self.find("main").text)

    def test_files_can_be_looked_up_with_docs_alone(self):
        self.shell("rm .incmap.yaml")
        self.report("check --docs docs/graphs")
        self.open("#file?path=src/backends/simd/SimdBackend.hpp")
        self.assertIn("src/core/Main.cpp:4", self.texts("td .place"))

    def test_a_moved_file_shows_where_it_was_and_is(self):
        self.shell("doxygen docs/Doxyfile; mv src/core src/app; rm .incmap.yaml")
        self.report("check --docs build/html")
        self.assertEqual(self.texts("svg text"), ["\u2212 src/core/Main.cpp", "+ src/app/Main.cpp"])

    def write_parts(self, count, uses):
        """Backends, each of which includes the next few."""
        names = [f"part{number:02}" for number in range(count)]
        for number, name in enumerate(names):
            code = "".join(f"#include <{n}/api.h>\n" for n in (names * 2)[number + 1 :][:uses])
            self.write({f"src/backends/{name}/api.h": "", f"src/backends/{name}/code.cpp": code})
        self.compile(f"src/backends/{name}/code.cpp" for name in names)

    def test_one_new_violation_leads_among_many_accepted_ones(self):
        self.write_parts(60, 20)
        self.shell("incmap baseline -p .")
        self.shell("echo '#include <part40/api.h>' >> src/backends/part55/code.cpp")
        self.report("check -p .")
        self.follow("Components")
        self.assertEqual(self.texts("h3")[0], "1 pair with open findings")
        self.assertTrue(self.is_in_view("td a[href='#cell?from=part55&to=part40']"))
        self.assertEqual(self.titles(".blamed"), ["part55 \u2192 part40: 1 direct include"])
        self.assertEqual(self.texts(".matrix tbody th")[:2], ["part55", "part40"])
        self.script("scrollBy(0, arguments[0].getBoundingClientRect().top)", self.find(".matrix"))
        self.script("scrollBy(0, 300); arguments[0].scrollTo(0, 500)", self.find(".matrix"))
        WebDriverWait(self.browser, 20).until(lambda _: self.is_in_view(".matrix thead a"))

    def test_a_large_report_keeps_every_kind_and_its_headings_in_view(self):
        self.write_parts(53, 32)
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

        def shows_headings(_):  # They move at the scroll event, which comes with the next frame.
            return self.script(headings_in_view, cell) == ["part51", "part52"]

        self.script("document.querySelector('.matrix').scrollIntoView()")
        WebDriverWait(self.browser, 20).until(shows_headings)
        self.moving(cell.click)
        top = self.script("return document.querySelector('h2').getBoundingClientRect().top")
        self.assertTrue(0 < top < 400, top)
        self.assertEqual(self.texts("h3")[1:], ["1 finding", "1 direct include"])
        self.back()
        WebDriverWait(self.browser, 20).until(shows_headings)
