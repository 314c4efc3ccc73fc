#include "harness/Result.h"

#include "diagram/Diagram.h"
#include "support/Error.h"
#include "support/Text.h"

#include <random>
#include <set>

namespace incmap::test {
namespace {

std::string sampleDiagram(const std::string& name) {
  return SourceTree::onDisk().readText(FIXTURES_DIR "/diagrams/" + name, 10'000).str();
}

/// Each as "line from to", or the error as "line: message".
Rows arrowsIn(const std::string& text, const std::string& path, const std::string& heading = "") {
  Rows rows;
  try {
    const Diagram read = readDiagram(text, heading, path);
    for (const Diagram::Arrow& arrow : read.arrows)
      rows.push_back(
          fmt::format("{} {} {}", arrow.line, read.nodes[arrow.from].id, read.nodes[arrow.to].id));
  } catch (const InputError& error) {
    rows = {fmt::format("{}: {}", error.line, error.what())};
  }
  return rows;
}

Rows labelsIn(const std::string& name) {
  Rows rows;
  for (const Diagram::Node& node : readDiagram(sampleDiagram(name), "", name).nodes)
    if (!node.label.empty() && node.label != node.id)
      rows.push_back(
          fmt::format("{} {}={}/{}", node.line, node.id, node.label, node.members.size()));
  return rows;
}

TEST(DotDiagrams, AreReadAsTheyAreDrawn) {
  EXPECT_THAT(arrowsIn(sampleDiagram("layers.dot"), "a.dot"),
              UnorderedElementsAre("7 app net", "8 net base", "9 net log", "9 net crc",
                                   "9 disk log", "9 disk crc", "11 store disk", "12 store crc",
                                   "13 log base", "13 base log", "15 store cluster_io"));
  EXPECT_THAT(labelsIn("layers.dot"),
              ElementsAre("4 app=The app/0", "5 store=key & value/0", "1 cluster_io=I/O/2"));
}

TEST(DotDiagrams, KeepArrowsWithinNamesAndWithinEnds) {
  EXPECT_THAT(arrowsIn(R"(digraph { "a->b" -> c; c->"a->b"; {x->y}->z; 1->2 })", "a.gv"),
              ElementsAre("1 a->b c", "1 c a->b", "1 x y", "1 x z", "1 y z", "1 1 2"));
}

TEST(MermaidDiagrams, AreReadAsTheyAreDrawn) {
  EXPECT_THAT(arrowsIn(sampleDiagram("layers.mmd"), "a.mmd"),
              ElementsAre("8 app net", "8 net base", "14 net log", "14 net crc", "14 disk log",
                          "14 disk crc", "15 store io", "15 store crc-32", "16 log base",
                          "16 base log", "19 disk base"));
  EXPECT_THAT(labelsIn("layers.mmd"), ElementsAre("8 app=The app/0", "8 base=Base/0", "10 io=I/O/2",
                                                  "14 log=log (all)/0", "15 store=key & value/0"));
}

TEST(Diagrams, NameTheLineThatTheyDoNotUnderstand) {
  for (const auto& [path, text, start] : std::vector<std::array<std::string, 3>>{
           {"a.dot", "digraph {\n a -> b\n b -> ;\n}\n", "3: Graphviz cannot read this"},
           {"a.dot", "digraph {\n a -> b\n b --> c\n}\n", "3: Graphviz cannot"},
           {"a.dot", "digraph {\n a -> b\n", "2: Graphviz cannot"},
           {"a.dot", "digraph {\n a -> \"b\n}\n", "2: Graphviz cannot"},
           {"a.dot", "digraph { a -> b }\n}\nb -> c\n", "2: Graphviz cannot"},
           {"a.dot", "digraph { a -> b }\ndigraph { b -> c }\n", "1: holds 2 graphs"},
           {"a.dot", "graph { a -- b }", "1: the lines of this graph have no direction"},
           {"a.dot", "", "1: holds 0 graphs"},
           {"a.md", "Text\n\n```dot\ndigraph {\n a => b\n}\n```\n", "5: Graphviz cannot"},
           {"a.md", "Text\n\n```mermaid\ngraph TD\n a --> b\n", "3: this diagram's block has no"},
           {"a.md", "Text\n", "0: holds no diagram"},
           {"a.mmd", "classDiagram\n a --> b\n", "1: cannot read this Mermaid diagram"},
           {"a.mmd", "graph TD\n a -> b\n", "2: cannot read"},
           {"a.mmd", "graph TD\n a <-- b\n", "2: cannot read"},
           {"a.mmd", "graph TD\n a -- b\n c --> d\n", "2: cannot read"},
           {"a.mmd", "graph TD\n my lib --> b\n", "2: cannot read"},
           {"a.mmd", "graph TD\n a[open --> b\n c[x] --> d\n", "2: cannot read"},
           {"a.mmd", "graph TD\n a -->|x b\n c -->|y| d\n", "2: cannot read"},
           {"a.mmd", "graph TD\n a --> b\n style --> c\n", "3: cannot read"},
           {"a.mmd", "graph TD\n a \xe2\x86\x92 b\n", "2: cannot read"},
           {"a.mmd", "graph TD\n subgraph s\n a --> b\n", "2: this subgraph has no `end`"}}) {
    EXPECT_THAT(arrowsIn(text, path), ElementsAre(StartsWith(start))) << text;
    EXPECT_THAT(arrowsIn("digraph {\na -> b }", "b.dot"), ElementsAre("2 a b")) << "after " << text;
  }
}

TEST(Diagrams, ArePickedByTheirHeading) {
  const std::string text = sampleDiagram("design.md");
  EXPECT_THAT(arrowsIn(text, "a.md", "run-time-libraries"), ElementsAre("22 app net"));
  EXPECT_THAT(arrowsIn(text, "a.md", "Tools"), ElementsAre("39 tool app"));
  EXPECT_THAT(arrowsIn(text, "a.md", "disk"), ElementsAre("48 disk base"));
  EXPECT_THAT(arrowsIn(text, "a.md"), ElementsAre(HasSubstr("line 21 under #Run-time libraries")));
  EXPECT_THAT(arrowsIn(text, "a.md", "absent"), ElementsAre(HasSubstr("has no diagram under")));
}

TEST(Diagrams, AreFoundInEachKindOfComment) {
  for (const std::string margin : {" * ", "/// ", "//! ", "  "})
    EXPECT_THAT(
        arrowsIn(replaceAll("/**\n|@dot\n|digraph {\n| a -> b\n|}\n|@enddot\n*/\n", "|", margin),
                 "a.h"),
        ElementsAre("4 a b"));
  EXPECT_THAT(arrowsIn("/** \\dot digraph { a -> b } \\enddot */", "a.h"), ElementsAre("1 a b"));
}

/// Writes statements in the ways that people do, and notes the arrows that each means.
class RandomDiagram {
public:
  RandomDiagram(unsigned seed, bool isMermaid) : random_(seed), isMermaid_(isMermaid) {
    const bool isEmbedded = random_() % 2 == 0;
    text = isEmbedded ? fmt::format("# Title\n\n```{}\n", isMermaid ? "mermaid" : "dot") : "";
    text +=
        isMermaid ? pick({"graph TD\n", "flowchart LR;\n"}) : pick({"digraph {\n", "digraph g\n{"});
    for (size_t count = random_() % 8; count > 0; --count)
      addStatement();
    text += fmt::format("{}\n{}", isMermaid ? "" : "}", isEmbedded ? "```\n" : "");
    text = replaceAll(text, "\n", pick({"\n", "\r\n", "\r"}));
  }

  std::string text;
  Rows arrows;

private:
  std::string pick(const Rows& choices) { return choices[random_() % choices.size()]; }

  std::set<std::string> addEnd() {
    std::set<std::string> ids;
    Rows written;
    for (size_t count = 1 + (random_() % 3); count > 0; --count) {
      const std::string id = pick({"a", "b2", "net_io", "Core", "ui"});
      if (ids.insert(id).second)
        written.push_back(isMermaid_ ? id + pick({"", "", "[x --> y]", "((\"a (b)\"))", ":::c"})
                                     : pick({id, '"' + id + '"', id + ":port"}));
    }
    text += isMermaid_ ? join(written, " & ") : "{" + join(written, pick({" ", "; ", ", "})) + "}";
    return ids;
  }

  void addStatement() {
    text += pick({"", "  ", "\t", isMermaid_ ? "%% a --> ui\n" : "// a -> ui\n"});
    std::set<std::string> tails = addEnd();
    for (size_t count = random_() % 3; count > 0; --count) {
      text += pick({" ", "\n  "});
      const unsigned line = lineAt(text, text.size());
      text += isMermaid_
                  ? pick({"-->", "---> ", "-.->", "==>", "-- uses --> ", "-->|a-->b|", "--x "})
                  : pick({"->", "-> ", "->\n", "-> /* -> */"});
      const std::set<std::string> heads = addEnd();
      for (const std::string& tail : tails)
        for (const std::string& head : heads)
          arrows.push_back(fmt::format("{} {} {}", line, tail, head));
      tails = heads;
    }
    text += isMermaid_ ? pick({"\n", ";", ";\n\n"}) : pick({"\n", ";", " [label=\"->\"]\n"});
  }

  std::mt19937 random_;
  bool isMermaid_;
};

TEST(Diagrams, OfRandomGraphsReadBack) {
  size_t total = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    const RandomDiagram drawn(seed, seed % 2 == 0);
    ASSERT_THAT(arrowsIn(drawn.text, "diagram"), testing::UnorderedElementsAreArray(drawn.arrows))
        << "seed " << seed << "\n"
        << drawn.text;
    total += drawn.arrows.size();
  }
  EXPECT_GT(total, 2000);
}

} // namespace
} // namespace incmap::test
