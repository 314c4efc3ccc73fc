// Sets, `private`, stems, `!` patterns, and cycles between files.
#include "harness/GitProject.h"
#include "harness/MemoryProject.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

std::string usesOf(const Rows& headers) {
  std::string text = "#pragma once\n";
  for (const std::string& header : headers)
    text += "#include \"" + header + "\"\n";
  return text;
}

Result checkModules(const std::string& config, const Files& edits = {}) {
  MemoryProject project{edits, {"clang++ -I. -c net/net.cpp", "clang++ -I. -c ui/ui.cpp"}};
  project.files.insert({{"net/api/Net.h", ""},
                        {"net/impl/Socket.h", ""},
                        {"net/net.cpp", usesOf({"net/api/Net.h", "net/impl/Socket.h"})},
                        {"ui/api/Ui.h", usesOf({"net/api/Net.h"})},
                        {"ui/ui.cpp", usesOf({"ui/api/Ui.h"})},
                        {"gpu/Gpu.h", ""},
                        {".incmap.yaml", "components:\n  all: { folders: '*' }\n" + config}});
  return project.json("check");
}

const std::string publicSet = "sets:\n  public: { files: ['*/api/**'] }\n"
                              "  inner: { components: all, files: ['!*/api/**'] }\nrules:\n";

TEST(Sets, StandBesideTheComponentsThatTheyOverlap) {
  const std::string config = publicSet + "  - forbid: { from: public, to: inner }\n"
                                         "  - allow: { ui: [net] }\n";
  EXPECT_EQ(checkModules(config).status, 0) << checkModules(config);
  const Result result = checkModules(config, {{"net/api/Net.h", usesOf({"net/impl/Socket.h"})}});
  EXPECT_THAT(result.rows("violations", "from to file"), ElementsAre("public inner net/api/Net.h"));
  EXPECT_THAT(result.rows("components", "name files"), ElementsAre("gpu 1", "net 3", "ui 2"));
}

TEST(Sets, StandAsOneInEveryKindOfRule) {
  const Files leak{{"ui/ui.cpp", usesOf({"ui/api/Ui.h", "net/impl/Socket.h", "gpu/Gpu.h"})}};
  const std::string sets = "sets:\n  public: { files: ['*/api/**'] }\n"
                           "  front: { components: [ui, gpu] }\nrules:\n  - ";
  for (const auto& [rule, expected] : std::vector<std::pair<std::string, Rows>>{
           {"independent: [front, net]", {"front net 2", "front net 3"}},
           {"layers: [net, front]", {"front net 2", "front net 3"}},
           {"allow: { ui: [public, gpu] }", {"ui net 3"}},
           {"{ independent: [ui, net], except: [{ to: public }] }", {"ui net 3"}},
           {"{ independent: [ui, net], except: [{ from: public }] }", {"ui net 3"}},
           {"{ forbid: { from: front, to: net }, except: [{ from: gpu }, { file: '**.h' }] }",
            {"front net 2", "front net 3"}},
           {"external: { headers: ['net/**'], only: [public, net] }", {"ui net/** 3"}},
           {"external: { headers: ['net/**'], from: public }", {"public net/** 2"}}})
    EXPECT_THAT(checkModules(sets + rule + "\n", leak).rows("violations", "from to line"),
                testing::ElementsAreArray(expected))
        << rule;
}

TEST(Sets, ThatSelectNothingAreNamed) {
  const Result result =
      checkModules("sets:\n  s: { files: [apo] }\nrules:\n  - forbid: { from: s, to: gpu }\n");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.rows("diagnostics", "message"), Contains(HasSubstr("s has no file")));
  EXPECT_EQ(checkModules("rules:\n  - private: ['**/guts/**']\n").status, 3);
  EXPECT_EQ(checkModules("sets:\n  net: { files: [ui] }\n").status, 2);
}

TEST(Private, FilesServeOnlyTheirOwnComponent) {
  const std::string config = "rules:\n  - private: ['**/impl/**', '!**/Fwd.h']\n";
  Files edits{{"net/api/Net.h", usesOf({"net/impl/Socket.h"})},
              {"net/impl/Fwd.h", ""},
              {"gpu/Gpu.h", usesOf({"net/impl/Fwd.h"})},
              {"CMakeFiles/unity.cxx", usesOf({"net/impl/Socket.h"})}};
  EXPECT_EQ(checkModules(config, edits).status, 0) << checkModules(config, edits);
  edits["ui/ui.cpp"] = edits["main.cpp"] = usesOf({"net/impl/Socket.h"});
  EXPECT_THAT(checkModules(config, edits).rows("violations", "from to file"),
              ElementsAre("(no component) net main.cpp", "ui net ui/ui.cpp"));
}

TEST(Patterns, ThatExcludeGiveFilesToTheNextComponent) {
  const auto owners = [](const std::string& components, const std::string& top = "") {
    const MemoryProject project{
        {{"a/x.cpp", ""},
         {"a/x.h", ""},
         {"a/y.h", ""},
         {"a/gen/g.h", ""},
         {"a/gen/keep.h", ""},
         {".incmap.yaml", top + "components:\n  rest: { files: ['**'] }\n  " + components +
                              "\nrules: [acyclic: true]\n"}},
        {"clang++ -c a/x.cpp"}};
    return project.json("check").rows("components", "name files");
  };
  EXPECT_THAT(owners("a: { files: [a, '!a/gen/**'] }"), ElementsAre("rest 2", "a 3"));
  EXPECT_THAT(owners("a: { files: ['!a/gen/', a] }"), ElementsAre("rest 2", "a 3"));
  EXPECT_THAT(owners("a: { files: [a, '!a/gen', a/gen/keep.h] }"), ElementsAre("rest 1", "a 4"));
  EXPECT_THAT(owners("g: { folders: ['*', '!**/g.h'] }"), ElementsAre("rest 1", "a 4"));
  EXPECT_THAT(owners("g: { stems: 'a/*' }"), ElementsAre("rest 2", "x 2", "y 1"));
  EXPECT_THAT(owners("g: { stems: ['a/*', '!a/x'] }"), ElementsAre("rest 4", "y 1"));
  EXPECT_THAT(owners("g: { stems: 'a/*' }\n  mine: { files: ['a/x.*'] }"),
              ElementsAre("rest 2", "mine 2", "y 1"));
  EXPECT_THAT(owners("a: { files: [a] }", "ignore: [a/gen, '!**/keep.h']\n"),
              ElementsAre("rest 0", "a 4"));
  for (const std::string unquoted : {"ignore: [a, !b/**]\n", "ignore:\n  - !b/** a\n"})
    EXPECT_THAT(checkModules(unquoted).rows("diagnostics", "message"),
                ElementsAre(AllOf(HasSubstr("quote"), HasSubstr("!"))));
}

TEST(FileCycles, AreShownAsAShortestCycleThatEndsOnTheIncludeToBlame) {
  const std::string config = "rules:\n  - { acyclic: true, between: files }\n";
  EXPECT_EQ(checkModules(config).status, 0) << checkModules(config);
  const Result result =
      checkModules(config, {{"net/api/Net.h", usesOf({"net/a.h", "net/b.h"})},
                            {"net/a.h", usesOf({"net/b.h", "net/low.h"})},
                            {"net/b.h", usesOf({"net/low.h"})},
                            {"net/low.h", "#pragma once\n\n#include \"api/Net.h\"\n"}});
  EXPECT_EQ(result.status, 1);
  ASSERT_THAT(result.rows("violations", "file line cycle.0 cycle.1 cycle.2"),
              ElementsAre("net/low.h 3 net/api/Net.h net/a.h net/low.h"));
  EXPECT_THAT(result.rows("violations.0.chain", "file line"),
              ElementsAre("net/api/Net.h 2", "net/a.h 3", "net/low.h 3"));
  EXPECT_THAT(result.rows("cuts.0.directives", "file"), ElementsAre("net/low.h"));
}

TEST(FileCycles, BetweenStemsJoinASourceWithItsHeader) {
  for (const std::string folder : {"net/", "net/include/"}) {
    const Files edits{{folder + "x.h", ""},
                      {folder + "y.h", ""},
                      {"net/x.cpp", usesOf({folder + "x.h", folder + "y.h"})},
                      {"net/y.cpp", usesOf({folder + "y.h", folder + "x.h"})}};
    EXPECT_EQ(checkModules("rules: [{ acyclic: true, between: files }]\n", edits).status, 0);
    EXPECT_EQ(checkModules("rules: [{ acyclic: ui, between: stems }]\n", edits).status, 0);
    const Result result = checkModules("rules: [{ acyclic: net, between: stems }]\n", edits);
    EXPECT_THAT(result.rows("violations", "severity cycle.0 cycle.1"),
                ElementsAre(fmt::format("error {0}x {0}y", folder)));
  }
}

TEST(FileCycles, AreBlamedOnWhatAChangeAddsAndSurviveAMove) {
  const GitProject project({{".incmap.yaml", "rules: [{ acyclic: true, between: files }]\n"},
                            {"src/m.cpp", usesOf({"a.h", "p.h"})},
                            {"src/a.h", usesOf({"b.h"})},
                            {"src/b.h", usesOf({"c.h"})},
                            {"src/c.h", usesOf({})},
                            {"src/p.h", usesOf({"q.h"}) + "int p(int first, int second);\n"},
                            {"src/q.h", usesOf({"p.h"}) + "struct Q { long x, y, z; };\n"}});
  project.configure();
  project.commit();
  project.sh("git mv src/q.h src/r.h");
  project.replace("src/p.h", "q.h", "r.h");
  EXPECT_EQ(project.run("check --base main").status, 0) << project.run("check --base main");
  ASSERT_EQ(project.run("baseline").status, 0);
  project.commit();
  EXPECT_EQ(project.run("check").status, 0);
  for (const auto& [file, header] : {std::pair{"src/c.h", "a.h"}, {"src/b.h", "a.h"}}) {
    project.append(file, fmt::format("#include \"{}\"\n", header));
    EXPECT_EQ(project.run("check").status, 1);
    EXPECT_THAT(project.json("check --base main").rows("violations", "file since"),
                UnorderedElementsAre(fmt::format("{} new", file), testing::EndsWith(" same")));
    project.sh("git checkout -q .");
  }
}

} // namespace
} // namespace incmap::test
