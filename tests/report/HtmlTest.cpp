// What the HTML report says without its script. tests/outside/test_html.py tries it in a browser.
#include "harness/MemoryProject.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

std::string mainOf(const MemoryProject& project) {
  return std::string(between(project.run("check --format html").out, "<main", "</main>"));
}

MemoryProject leakingTwice() {
  return {{{".incmap.yaml", configWith()},
           {"a/one.cpp", "#if ON\n#include \"shared.h\"\n#endif\n"},
           {"a/two.cpp", "#if ON\n#include \"shared.h\"\n#endif\n"},
           {"shared.h", "#if ON\n" + leakOfB + "#endif\n"},
           {"b/b.h", ""}},
          {"g++ -I. -DON -c a/one.cpp", "g++ -I. -DON -c a/two.cpp"}};
}

TEST(Html, MarksTheLineToBlameAndSaysTheConditionOnce) {
  const std::string main = mainOf(leakingTwice());
  EXPECT_THAT(std::string(between(main, "<li class=\"marked\">", "</li>")),
              AllOf(HasSubstr("shared.h:2"), HasSubstr("to blame")));
  EXPECT_NE(main.find("when ON"), std::string::npos);
  EXPECT_EQ(main.find("when ON"), main.rfind("when ON"));
  EXPECT_THAT(main, HasSubstr(">2 sources</a> <span class=\"muted\">(one.cpp, two.cpp)"));
}

TEST(Html, TellsNewAcceptedAndFixedFindingsApart) {
  MemoryProject project = leakingTwice();
  project.files["a/one.cpp"] += leakOfB;
  project.files[".incmap-baseline.json"] =
      R"({"format": "incmap-baseline", "version": 1, "causes": [], "violations": [
      {"file": "shared.h", "target": "b/b.h", "rule": "r", "from": "a", "to": "b"},
      {"file": "a/old.h", "target": "b/b.h", "rule": "r", "from": "a", "to": "b"}]})";
  const std::string main = mainOf(project);
  const auto kind = [&](const std::string& name) {
    return std::string(between(main, "data-kind=\"" + name, "</section>"));
  };
  EXPECT_THAT(kind("violation"), AllOf(HasSubstr(">new</b>"), HasSubstr("a/one.cpp:4")));
  EXPECT_THAT(kind("accepted"), AllOf(Not(HasSubstr(">new</b>")), HasSubstr("shared.h:2")));
  EXPECT_THAT(kind("fixed"), HasSubstr("a/old.h"));
}

TEST(Html, SaysWhatWasNotChecked) {
  MemoryProject project = leakingTwice();
  project.commands.emplace_back("g++ -c a/absent.cpp");
  const std::string main = mainOf(project);
  EXPECT_THAT(std::string(between(main, "Could not be checked", "</ul>")), HasSubstr("absent.cpp"));
  EXPECT_THAT(std::string(between(main, "<h3>Not checked", "</ul>")),
              AllOf(HasSubstr("The docs"), HasSubstr("1 file</a>: in no component")));
}

TEST(Html, LinksAMessageToWhatItCountsEvenIfThatIsOneThing) {
  MemoryProject project = leakingTwice();
  project.files["shared.h"] += "#include <absent.h>\n";
  EXPECT_THAT(mainOf(project),
              testing::ContainsRegex("href=\"#list.id=[0-9]+\">1 header not found in 2 units"));
}

TEST(Html, HoldsTheIncludesOfIgnoredFilesWithoutJudgingThem) {
  MemoryProject project = leakingTwice();
  project.files[".incmap.yaml"] += "ignore: [a/test/**]\n";
  project.files["a/test/t.cpp"] = "#if ONLY_IN_TESTS\n" + leakOfB + "#endif\n";
  EXPECT_THAT(project.run("check --format html").out, HasSubstr("ONLY_IN_TESTS"));
  EXPECT_THAT(mainOf(project), Not(HasSubstr("t.cpp")));
}

} // namespace
} // namespace incmap::test
