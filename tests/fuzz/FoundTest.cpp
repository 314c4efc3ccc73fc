// Fixed inputs for the fuzz targets. Whatever libFuzzer finds belongs here.
#include "Targets.h"

#include "harness/Result.h"

namespace incmap::test {
namespace {

class FuzzTarget : public testing::TestWithParam<Named<std::string>> {};

// Under the sanitizers, every way of cutting a sound input short also shows that no reader runs
// past the end.
TEST_P(FuzzTarget, TakesASoundInputAndCopesWithEveryPartOfIt) {
  const auto& [target, text] = GetParam();
  EXPECT_TRUE(feed(target, text));
  EXPECT_EQ(feed(target, ""), target == std::string("source"));
  for (size_t length = 1; length < text.size(); ++length) {
    EXPECT_NO_THROW(feed(target, text.substr(0, length))) << length;
    EXPECT_NO_THROW(feed(target, text.substr(length))) << length;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Fuzz, FuzzTarget,
    testing::ValuesIn(std::vector<Named<std::string>>{
        {"map", R"(<map id="a.h"><area id="node1"/><AREA id=node2 href="$b%20c_8h.html"></map>)"},
        {"svg", R"(<svg><g class="node"><title>Node1</title><text>a&#45;b.h</text></g>)"
                R"(<g class="edge"><title>Node1&#45;&gt;Node1</title></g></svg>)"},
        {"dot",
         "digraph \"a.h\"\n{\n Node1 [label=\"a\\l.h\"];\n Node1 -> Node1 [dir=\"back\"];\n}"},
        {"patch", "--- a__incl.map\n+++ a__incl.map\n@@ -1 +1 @@\n-<area id=\"node1\"/>\n"
                  "+<area id=\"node2\"/>\n"},
        {"page", "<title>P: a.h File Reference</title><div class=\"textblock\"><code>#include "
                 "&lt;<a href=\"b_8h.html\">b.h</a>&gt;</code></div></html>"},
        {"doxyfile", "INPUT = \"a b\" $(X) \\\n @Y@ # c\nPREDEFINED += F(x):=x\n"},
        {"database",
         R"([{"directory": ".", "file": "a.c", "command": "env A=1 cc -I/old/i @empty a.c"}])"},
        {"source",
         "/** \\file \\code */\n#if !defined(A) or (B > 'x')\n#include <a>\n#else\n#endif\n"},
        {"config",
         "components: { a: { files: [a] }, b: { files: [b] } }\nrules: [{ acyclic: true }]\n"},
        {"baseline", R"({"format": "incmap-baseline", "version": 1, "violations": [], )"
                     R"("causes": [{"file": "a", "target": "b", "change": "added"}]})"},
        {"graph", R"({"format": "incmap-graph", "version": 1, "shards": [], "builds": ["b"], )"
                  R"("files": [["a", "", 0]], "includes": [[0, 1, "a", false, 0, "A"]], )"
                  R"("views": [[0, [0]]], "search_paths": [[0, []]], "remarks": [], )"
                  R"("units": [[0, 0, 1, 0, [], [], ""]]})"}}),
    testing::PrintToStringParamName());

} // namespace
} // namespace incmap::test
