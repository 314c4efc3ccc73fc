// The readers, through `show` and `diff`, on what Doxygen writes and on what people make of it.
#include "harness/Project.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

const std::string nodeMap =
    "<map id=\"src/m.cpp\" name=\"src/m.cpp\">\n"
    "<area shape=\"rect\" id=\"node1\" title=\" \" alt=\"\" coords=\"1,2,3,4\"/>\n"
    "<area shape=\"rect\" id=\"node2\" href=\"$a_8h.html\" title=\"a &gt; b\" alt=\"\" "
    "coords=\"1,2,3,4\"/>\n"
    "<area shape=\"rect\" id=\"node4\" title=\" \" alt=\"\" coords=\"1,2,3,4\"/>\n"
    "<area shape=\"rect\" id=\"node3\" href=\"$b_8h_source.html\" title=\" \" alt=\"\" "
    "coords=\"1,2,3,4\"/>\n"
    "</map>\n";

std::string inUtf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii)
    bytes += {c, '\0'};
  return bytes;
}

TEST(Readers, AMapReadsTheSameHoweverItWasSaved) {
  const Project project;
  for (const std::string& text :
       {nodeMap, "latest/m_8cpp__incl.map\n\n" + nodeMap, "1\n2\n3\n|\n" + nodeMap + "|",
        "\xEF\xBB\xBF" + nodeMap, inUtf16(nodeMap), replaceAll(nodeMap, "\n", "\r\n"),
        replaceAll(nodeMap, "/>", ">"), replaceAll(nodeMap, "a &gt; b", "caf\xE9 & > b"),
        replaceAll(replaceAll(replaceAll(nodeMap, "area", "AREA"), "map", "MAP"), "href", "HREF"),
        replaceAll(replaceAll(nodeMap, "\"rect\"", "rect"), "\"node2\"", "'node2'")}) {
    project.write("s a v\xC3\xA9.txt", text);
    const Result result = project.json("show 's a v\xC3\xA9.txt'");
    EXPECT_EQ(result.value("graphs.0.file"), "src/m.cpp") << text;
    EXPECT_THAT(result.rows("graphs.0.nodes", "id href"),
                ElementsAre("1 null", "2 a_8h.html", "3 b_8h_source.html", "4 null"));
    EXPECT_THAT(result.rows("graphs.0.edges", "from to"), IsEmpty());
    EXPECT_THAT(result.rows("graphs.0.proven_edges", "from to"), ElementsAre("1 2", "1 4", "2 3"));
  }
}

TEST(Readers, MapsWithEdgesOrOnlyLinks) {
  const Project project(
      {{"new.map",
        R"(<map id="C:/a&#45;b/m.cpp"><area id="Node000001"/><area id="Node000003" href="$d2/d62/a_8h.xhtml"/>
                             <area shape="poly" id="edge1_Node000001_Node000003"/><area shape="poly" id="edge1_Node000001_Node000003"/></map>)"},
       {"old.map", R"(<map id="m.cpp"><area id="node2" href="$a_8h.html" title="a.h"/></map>)"}});
  EXPECT_THAT(project.json("show new.map").rows("graphs", "file evidence edges"),
              ElementsAre("C:/a-b/m.cpp edges [{from:1,to:3}]"));
  EXPECT_EQ(project.json("show old.map").value("graphs.0.evidence"), "links");
}

TEST(Readers, SvgAndDotTextGiveLabelsAndEdges) {
  const Project project({{"src/m.cpp", "#include \"a_rather_long_folder/With&Ampersand.h\"\n"},
                         {"src/a_rather_long_folder/With&Ampersand.h", "#include <x>\n"}});
  project.doxygen("DOT_IMAGE_FORMAT = svg\nDOT_CLEANUP = NO\nINTERACTIVE_SVG = YES");
  for (const char* extension : {"svg", "dot"}) {
    const Result result = project.json(std::string("show html/m_8cpp__incl.") + extension);
    EXPECT_THAT(result.rows("graphs.0.nodes", "label"),
                ElementsAre("src/m.cpp", "a_rather_long_folder/With&Ampersand.h", "x"));
    EXPECT_THAT(result.rows("graphs.0.edges", "from to"), ElementsAre("1 2", "2 3"));
  }
}

TEST(Readers, AnSvgReadsTheSameHoweverItIsLaidOut) {
  const Project project({{"src/m.cpp", "#include \"a-b.h\"\n#include <x-y>\n#include <p&q>\n"},
                         {"src/a-b.h", "#include <x-y>\n#include <cut>\n"}});
  project.doxygen("DOT_IMAGE_FORMAT = svg\nDOT_GRAPH_MAX_NODES = 4");
  const std::string svg = project.read("html/m_8cpp__incl.svg");
  const Result drawn = project.run("show html/m_8cpp__incl.svg");
  EXPECT_THAT(drawn.out, AllOf(HasSubstr("a-b.h  a-b_8h.html  (cut off)  -> 3\n"),
                               HasSubstr("x-y\n"), HasSubstr("p&q\n")));
  for (const std::string& text :
       {replaceAll(svg, "\n", "\r\n"), replaceAll(svg, ">\n", ">"), replaceAll(svg, "\n<", "\n  <"),
        replaceAll(svg, "\"", "'"), replaceAll(svg, "<!-- Node1 -->\n", ""),
        replaceAll(svg, "<!-- Node2 -->\n", "")}) {
    project.write("html/m_8cpp__incl.svg", text);
    EXPECT_EQ(project.run("show html/m_8cpp__incl.svg").out, drawn.out) << text;
  }
}

TEST(Readers, DamagedFilesAreRefusedWithTheCause) {
  std::string deep;
  for (int level = 0; level < 100; ++level)
    deep = "<g>" + deep + "</g>";
  const Project project({{"cut.map", nodeMap.substr(0, 150)},
                         {"empty.map", ""},
                         {"bare.map", "<map id=\"m.cpp\"></map>"},
                         {"prose.txt", "hello"},
                         {"cut.svg", "<svg><g>"},
                         {"deep.svg", "<svg>" + deep + "</svg>"},
                         {"cut.dot", "digraph \"m\"\n{\n Node1 [];\n"}});
  for (const auto& [file, cause] :
       std::map<std::string, std::string>{{"cut.map", "cut off"},
                                          {"empty.map", "is empty"},
                                          {"bare.map", "no areas"},
                                          {"prose.txt", "no <map>"},
                                          {"absent.map", "No such file"},
                                          {"cut.svg", "cut off"},
                                          {"deep.svg", "nested deeper"},
                                          {"cut.dot", "cut off"}})
    EXPECT_TRUE(refused(project.run("show " + file), {file, cause}));
}

class Diff : public testing::Test {
protected:
  Diff() {
    const std::string moved = replaceAll(nodeMap, "1,2,3,4", "5,6,7,8");
    project.write("a/m_8cpp__incl.map", nodeMap);
    project.write("a/n_8cpp__incl.map", nodeMap);
    project.write(
        "b/m_8cpp__incl.map",
        replaceAll(moved, "</map>", "<area shape=\"rect\" id=\"node5\" title=\" \"/>\n</map>"));
    project.write("b/n_8cpp__incl.map", moved);
  }

  void expectOneUnlinkedNode(const std::string& operands) const {
    const Result result = project.json("diff " + operands);
    EXPECT_EQ(result.status, 1) << result;
    EXPECT_THAT(result.rows("graphs", "file added_nodes removed_nodes added_edges removed_edges"),
                ElementsAre("src/m.cpp [{href:null,label:null}] [] [] []"))
        << operands;
  }

  Project project;
};

TEST_F(Diff, LayoutIsNoDifference) {
  EXPECT_EQ(project.run("diff a/n_8cpp__incl.map b/n_8cpp__incl.map").status, 0);
}

TEST_F(Diff, FindsTheOneNodeInFilesFoldersAndPatches) {
  project.shell("diff -ru a b > plain; git diff --no-index a b > git; tr '\\n' ' ' < git | sed 's/ "
                " </ </g' > flat; sed 's/$/\\r/' git > crlf");
  for (const char* operands :
       {"a/m_8cpp__incl.map b/m_8cpp__incl.map", "a b", "plain", "git", "flat", "crlf"})
    expectOneUnlinkedNode(operands);
  EXPECT_THAT(project.json("show flat").rows("graphs", "file"), SizeIs(4));
}

TEST_F(Diff, APatchWithLittleContextClaimsOnlyItsLines) {
  project.write("b/m_8cpp__incl.map", replaceAll(nodeMap, "b_8h_source", "c_8h"));
  project.shell("diff -U0 a/m_8cpp__incl.map b/m_8cpp__incl.map > patch; head -n 4 patch > cut");
  EXPECT_THAT(project.json("diff patch").rows("graphs", "added_nodes.0.href removed_nodes.0.href"),
              ElementsAre("c_8h.html b_8h_source.html"));
  EXPECT_TRUE(refused(project.run("diff cut"), {"cut off"}));
}

TEST(DiffFolders, PagesRevealWhatMapsHide) {
  const Project project(Files{{"src/m.cpp", "#include <vector>\n"}});
  project.doxygen("HTML_OUTPUT = old");
  project.write("src/m.cpp", "#include <string>\n");
  project.doxygen("HTML_OUTPUT = new");
  EXPECT_THAT(project.json("diff old new")
                  .rows("graphs", "added_edges.0.to.label removed_edges.0.to.label"),
              ElementsAre("string vector"));
}

} // namespace
} // namespace incmap::test
