#include "harness/Project.h"

#include "support/Text.h"

#include <set>

namespace incmap::test {
namespace {

const std::string oddHeader = "b/<i>%,:`@x&.h";

/// Each line of a/a.cpp after the first is one violation.
class Formats : public testing::Test {
protected:
  Formats() { project.commands({"g++ -I. -c a/a.cpp"}); }

  void leak(unsigned count) const {
    for (unsigned index = 0; index < count; ++index)
      project.append("a/a.cpp", "#include \"b/b.h\"\n");
  }

  Result check(const std::string& format) const { return project.run("check --format " + format); }

  Project project{
      {{"a/a.cpp", "#include \"s/x y,z.h\"\n"},
       {"s/x y,z.h", "#include \"" + oddHeader + "\"\n"},
       {oddHeader, ""},
       {"b/b.h", ""},
       {".incmap.yaml",
        "components: { a: { files: [a] }, b: { files: [b] } }\n"
        "rules: [{ name: r, independent: [a, b], reason: \"<script>\\e[31m\\n::error::x\" }]\n"}}};
};

TEST_F(Formats, SarifSitsOnTheIncludeAndCarriesItsChain) {
  const Result result = check("sarif");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("runs.0.results",
                          "ruleId level locations.0.physicalLocation.artifactLocation.uri"),
              ElementsAre("r error s/x%20y%2Cz.h"));
  EXPECT_THAT(result.rows("runs.0.results.0.codeFlows.0.threadFlows.0.locations",
                          "location.physicalLocation.region.startLine"),
              SizeIs(2));
}

TEST_F(Formats, FingerprintsSurviveMovedLinesAndDifferFromEachOther) {
  leak(2);
  const Rows before = check("gitlab").rows("", "fingerprint");
  project.write("a/a.cpp", "\n\n" + project.read("a/a.cpp"));
  EXPECT_EQ(check("gitlab").rows("", "fingerprint"), before);
  EXPECT_THAT(std::set(before.begin(), before.end()), SizeIs(3));
  EXPECT_THAT(check("gitlab").rows("", "severity location.path location.lines.begin"),
              Contains("major a/a.cpp 4"));
}

TEST_F(Formats, PathsStartAtTheTopOfTheRepository) {
  project.shell("mkdir ../.git");
  EXPECT_THAT(check("github").out,
              StartsWith("::error file=project/s/x y%2Cz.h,line=1,title=r::a reaches b%0A"));
}

TEST_F(Formats, UsersTextStaysText) {
  EXPECT_THAT(check("text").out,
              AllOf(Not(HasSubstr("\x1b")), HasSubstr("<script>\\x1b[31m\\x0a::error::x")));
  EXPECT_THAT(split(check("github").out, '\n'),
              ElementsAre(HasSubstr("b/<i>%25,:`@x&.h"), StartsWith("incmap: "), ""));
  for (const char* format : {"junit", "html"})
    EXPECT_THAT(check(format).out,
                AllOf(HasSubstr("b/&lt;i&gt;%,:`@x&amp;.h"), Not(HasSubstr("<i>"))));
  const std::string markdown = check("markdown").out;
  for (const std::string_view line : split(markdown, '\n'))
    EXPECT_TRUE(!contains(line, "<") || line.starts_with("    ")) << line;
  EXPECT_THAT(project.run("graph --format mermaid").out,
              HasSubstr("[\"b/#60;i#62;#37;,#58;#96;@x#38;.h\"]"));
  project.write("g.dot", project.run("graph --format dot").out);
  project.shell("dot -Tsvg g.dot | grep -F 'b/&lt;i&gt;%,:`@x&amp;.h'");
}

TEST_F(Formats, EachServicesLimitIsKeptAndSaysWhatWasLeftOut) {
  std::string many;
  for (int line = 0; line < 5100; ++line)
    many += "#include \"b/b.h\"\n";
  project.write("a/a.cpp", many);
  const std::string github = check("github").out;
  EXPECT_THAT(split(github, '\n'), Contains(StartsWith("::error")).Times(10));
  EXPECT_THAT(github, HasSubstr("left out 5090 errors"));
  const Result sarif = check("sarif");
  EXPECT_THAT(sarif.rows("runs.0.results", "level"), SizeIs(5000));
  EXPECT_THAT(sarif.out, HasSubstr("left out 100 findings"));
  EXPECT_THAT(check("markdown").out, AllOf(SizeIs(testing::Lt(65'536U)), HasSubstr("Left out")));
}

TEST_F(Formats, LongListsAreFoldedUnlessAllIsAsked) {
  leak(20);
  EXPECT_THAT(check("text").out, HasSubstr("... and 11 more errors; --all shows them"));
  EXPECT_THAT(check("text --all").out, HasSubstr("a/a.cpp:21: error"));
}

TEST_F(Formats, OneRunWritesSeveral) {
  const Result result =
      project.run("check --report sarif=r.sarif --report junit=r.xml --format json -o r.json");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(project.read("r.sarif"), check("sarif").out);
  EXPECT_THAT(project.read("r.xml"), HasSubstr(R"(tests="1" failures="1" errors="0")"));
  EXPECT_EQ(project.read("r.json"), check("json").out);
  EXPECT_TRUE(refused(project.run("check --report sariff=x"), {"did you mean 'sarif'"}));
}

} // namespace
} // namespace incmap::test
