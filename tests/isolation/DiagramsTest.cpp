// A diagram, or CMake's links, as the rule; and the pictures that graph and why draw.
#include "harness/GitProject.h"
#include "harness/MemoryProject.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::test {
namespace {

/// app uses net and base, and net uses base.
Files threeLayers(const std::string& rule) {
  return {
      {"src/app/app.cpp", "#include \"net/net.h\"\n#include \"base/base.h\"\n"},
      {"src/net/net.h", "#include \"base/base.h\"\n"},
      {"src/base/base.h", ""},
      {".incmap.yaml", "components:\n  all: { folders: 'src/*' }\nrules:\n  - { " + rule + " }\n"}};
}

MemoryProject drawnAs(const std::string& arrows, const std::string& options = "") {
  MemoryProject project{threeLayers("diagram: d.mmd" + options),
                        {"clang++ -Isrc -c src/app/app.cpp"}};
  project.files["d.mmd"] = "graph TD\n" + arrows;
  return project;
}

Rows findingsFor(const MemoryProject& project) {
  const Result result = project.json("check");
  Rows rows = result.rows("violations", "from to line");
  llvm::append_range(rows, result.rows("diagrams", "change from to line"));
  rows.push_back(std::to_string(result.status));
  return rows;
}

TEST(DiagramRule, PermitsWhatIsDrawn) {
  EXPECT_THAT(findingsFor(drawnAs("app --> net & base\nnet --> base")), ElementsAre("0"));
  EXPECT_THAT(findingsFor(drawnAs("app --> net --> base")), ElementsAre("app base 2", "1"));
  EXPECT_THAT(findingsFor(drawnAs("app --> net --> base", ", transitive: true")), ElementsAre("0"));
  EXPECT_THAT(findingsFor(drawnAs("base --> net & app\nnet --> app", ", reversed: true")),
              ElementsAre("0"));
  EXPECT_THAT(findingsFor(drawnAs("x[app] --> y[Low]", ", nodes: { Low: [net, base] }")),
              ElementsAre("0"));
  EXPECT_THAT(findingsFor(drawnAs("subgraph low\nnet\nbase\nend\napp --> low")),
              ElementsAre("net base 1", "1"));
}

TEST(DiagramRule, FindsWhatIsWrongWithTheDiagram) {
  const std::string right = "app --> net & base\nnet --> base\n";
  EXPECT_THAT(findingsFor(drawnAs(right + "base --> app")),
              ElementsAre("unused-arrow base app 4", "1"));
  EXPECT_THAT(findingsFor(drawnAs(right + "user --> app")),
              ElementsAre("unknown-node user null 4", "0"));
  EXPECT_THAT(findingsFor(drawnAs("app --> net")), ElementsAre("missing-node base null 2", "1"));
  EXPECT_THAT(
      drawnAs("app --> net", ", except: [to: base]").json("check").rows("diagnostics", "message"),
      IsEmpty());
  EXPECT_THAT(findingsFor(drawnAs("A --> B")), Contains("3"));
  EXPECT_TRUE(refused(drawnAs("app --- net").run("check"), {"d.mmd:2", "no direction"}));

  MemoryProject latent = drawnAs(right + "base --> app");
  latent.files["src/app/app.h"] = "";
  latent.files["src/base/base.h"] = "#ifdef HOOK\n#include \"app/app.h\"\n#endif\n";
  EXPECT_THAT(findingsFor(latent), ElementsAre("0"));
  latent.files["src/base/base.h"] = "#ifdef HOOK\n#include \"generated/app.hpp\"\n#endif\n";
  EXPECT_THAT(findingsFor(latent), ElementsAre("0"));
}

TEST(DiagramRule, JudgesAnEditOfTheDiagramUnderBaseAndBaseline) {
  const GitProject project(threeLayers("diagram: d.dot"));
  project.write("d.dot", "digraph { app -> {net base}\n net -> base\n base -> net }");
  project.configure();
  project.commit();
  EXPECT_EQ(project.run("check").status, 1);
  EXPECT_EQ(project.run("check --base main").status, 0);
  ASSERT_EQ(project.run("baseline").status, 0);
  project.commit();
  EXPECT_EQ(project.run("check").status, 0);
  project.replace("d.dot", "{net base}", "net");
  EXPECT_THAT(project.json("check --base main").rows("violations", "from to since"),
              ElementsAre("app base new"));
  project.sh("git checkout -q .");
  project.write("src/net/net.h", "");
  const Result result = project.json("check --base main");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("diagrams", "from to since"),
              ElementsAre("net base new", "base net same"));
}

TEST(LinksRule, PermitsWhatIsLinkedAndWhatThatLinksPublicly) {
  const GitProject project(threeLayers("links: build/targets.dot"));
  const auto configure = [&](const std::string& links) {
    project.write("CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\n"
                  "include_directories(src)\nadd_executable(app src/app/app.cpp)\n"
                  "add_library(net src/net/net.cpp)\nadd_library(p::net ALIAS net)\n"
                  "add_library(base INTERFACE)\n"
                  "target_link_libraries(app p::net m)\n" +
                      links);
    project.sh("cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --graphviz=build/targets.dot");
    return project.json("check").rows("violations", "remedy");
  };
  project.write("src/net/net.cpp", "#include \"net.h\"\n");
  project.configure();
  EXPECT_TRUE(refused(project.run("check"), {"--graphviz=build/targets.dot"}));
  project.sh("rm -r build");
  EXPECT_THAT(configure("target_link_libraries(net PUBLIC base)"), IsEmpty());
  EXPECT_EQ(project.run("check").status, 0) << project.run("check");
  project.commit();
  EXPECT_THAT(configure("target_link_libraries(net PRIVATE base)"),
              ElementsAre(HasSubstr("target_link_libraries(app PRIVATE base)")));
  EXPECT_EQ(project.run("check --base main").status, 3);
  EXPECT_THAT(configure(""), Contains(HasSubstr("target_link_libraries(net PUBLIC base)")));
}

TEST(Pictures, PassAsTheRule) {
  for (const std::string format : {"dot", "mermaid"}) {
    for (const std::string reduce : {"", " --reduce"}) {
      MemoryProject project = drawnAs("", reduce.empty() ? "" : ", transitive: true");
      project.files["src/base/base.h"] = "#include \"loose.h\"\n";
      project.files["src/loose.h"] = "#include <a \"#&;<x|y]/odd.h>\n";
      project.files["src/a \"#&;<x|y]/odd.h"] = "";
      const Result picture = project.run("graph --components --format " + format + reduce);
      project.files["d.mmd"] = "```" + format + "\n" + picture.out + "```\n";
      EXPECT_THAT(findingsFor(project), ElementsAre("0")) << picture.out;
    }
  }
}

TEST(Pictures, ShowWhatIsAskedAndWhatIsToBlame) {
  const MemoryProject project{threeLayers("forbid: { from: net, to: base }"),
                              {"clang++ -Isrc -c src/app/app.cpp"}};
  const auto arrows = [&](const std::string& options) {
    return project.json("graph --components " + options).rows("dependencies", "from to blamed");
  };
  EXPECT_THAT(arrows("--reduce"), ElementsAre("app net false", "net base true"));
  EXPECT_THAT(arrows("--only app,base"), ElementsAre("app base false"));
  EXPECT_THAT(project.run("graph --components --format dot").out,
              HasSubstr("n2 -> n1 [label=1] [color=red"));
  EXPECT_THAT(project.run("graph --components --format mermaid").out,
              HasSubstr("linkStyle 2 stroke:red"));
  EXPECT_TRUE(refused(project.run("graph --components --only nett"), {"did you mean 'net'"}));
  for (const std::string operand : {"net", "src/net"})
    EXPECT_THAT(project.json("graph " + operand).rows("edges", "file"),
                ElementsAre("src/net/net.h"));
  EXPECT_THAT(project.run("why app base --format dot").out,
              HasSubstr("n0 -> n1 [label=\"line 2\"]"));
}

} // namespace
} // namespace incmap::test
