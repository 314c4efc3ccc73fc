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
        "unassigned: ignore\ncomponents: { a: { files: [a] }, b: { files: [b] } }\n"
        "rules: [{ name: r, independent: [a, b], reason: \"<script>\\e[31m\\n::error::x\" }]\n"}}};
};

TEST_F(Formats, SarifSitsOnTheIncludeAndCarriesItsChain) {
  project.write("a/a.cpp", "\n\n" + project.read("a/a.cpp"));
  const Result result = check("sarif");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.rows("runs.0.results",
                          "ruleId level locations.0.physicalLocation.artifactLocation.uri"),
              ElementsAre("r error s/x%20y%2Cz.h"));
  EXPECT_THAT(result.rows("runs.0.results.0.codeFlows.0.threadFlows.0.locations",
                          "location.physicalLocation.artifactLocation.uri "
                          "location.physicalLocation.region.startLine"),
              ElementsAre("a/a.cpp 3", "s/x%20y%2Cz.h 1"));
}

TEST_F(Formats, TheBlamedLineIsShownWhateverEndsTheLines) {
  for (const std::string_view end : {"\n", "\r\n", "\r"}) {
    project.write("a/a.cpp", replaceAll("int a;\n#include \"b/b.h\"\nint b;\n", "\n", end));
    EXPECT_THAT(check("text").out, HasSubstr(" 2 | #include \"b/b.h\"\n"));
  }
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

TEST_F(Formats, AFileBesideTheRootIsStillInTheRepository) {
  project.shell("mkdir ../.git ../shared");
  project.write("../shared/s.h", "\n#include \"b/b.h\"\n");
  project.write("a/a.cpp", "#include \"../../shared/s.h\"\n");
  EXPECT_THAT(check("gitlab").rows("", "location.path location.lines.begin"),
              ElementsAre("shared/s.h 2"));
}

TEST_F(Formats, AnIgnoredFileIsAnnotatedOnlyIfGitHoldsIt) {
  project.write(".gitignore", "s/\n");
  project.shell("git init -q");
  EXPECT_THAT(check("gitlab").rows("", "location.path"), ElementsAre("a/a.cpp"));
  project.shell("git add -f s && git update-index --index-version 4");
  EXPECT_THAT(check("gitlab").rows("", "location.path"), ElementsAre("s/x y,z.h"));
}

TEST_F(Formats, AFindingOutsideTheRepositorySitsOnItsLastStepInside) {
  project.write("../generated/g.h", "\n#include \"b/b.h\"\n");
  project.write("a/a.cpp", "\n\n#include \"../../generated/g.h\"\n");
  EXPECT_THAT(
      check("gitlab").rows("", "location.path location.lines.begin description"),
      ElementsAre(StartsWith("a/a.cpp 3 " + project.scratch + "/generated/g.h:2: a reaches b")));
  EXPECT_THAT(check("github").out, StartsWith("::error file=a/a.cpp,line=3,"));
  EXPECT_THAT(check("junit").out, HasSubstr(R"(file="a/a.cpp" line="3")"));
  EXPECT_THAT(check("sarif").rows("runs.0.results.0.codeFlows.0.threadFlows.0.locations",
                                  "location.physicalLocation.artifactLocation.uri"),
              ElementsAre("a/a.cpp"));
}

TEST_F(Formats, AnUnreadableGraphOutsideTheRepositorySitsOnItsSource) {
  project.doxygen("INPUT = a");
  project.shell(
      "mv html ../html && rm -f ../html/a_8cpp__incl.svg && : > ../html/a_8cpp__incl.map");
  EXPECT_THAT(check("gitlab --docs ../html").rows("", "check_name location.path description"),
              Contains(StartsWith("unverified-docs a/a.cpp " + project.scratch +
                                  "/html/a_8cpp__incl.map: not checked")));
}

TEST_F(Formats, ABaselineMayHoldCharactersThatReportsSpellOut) {
  project.write("b/\xE2\x80\xA8.h", "");
  project.write("a/a.cpp", "#include \"b/\xE2\x80\xA8.h\"\n");
  project.write(".incmap-baseline.json",
                R"({"format": "incmap-baseline", "version": 1, "causes": [],
    "violations": [{"file": "a/a.cpp", "target": "b/\u2028.h", "rule": "r", "from": "a", "to": "b"}]})");
  EXPECT_THAT(check("json").rows("violations", "baselined"), ElementsAre("true"));
}

TEST_F(Formats, UnusableInputIsAnnotatedToo) {
  EXPECT_THAT(check("github --docs absent").out, StartsWith("::error title=incmap::absent: "));
}

TEST_F(Formats, MarkdownRendersUsersTextAsCode) {
  project.write(".incmap.yaml",
                "components: { '@team': { files: [a] }, www.example.org: { files: [b] } }\n"
                "rules: [{ name: '`<b>#1 *x* :tada: a@example.org', independent: ['*'] }]\n");
  project.write("report.md", check("markdown").out);
  project.shell("cmark-gfm --unsafe -e autolink -e strikethrough -e table report.md > report.html");
  EXPECT_THAT(
      project.read("report.html"),
      AllOf(
          HasSubstr(
              "<code>@team</code> reaches <code>www.example.org</code> (<code>`&lt;b&gt;#1</code> "
              "<code>*x*</code> <code>:tada</code>: <code>a@example.org</code>)"),
          HasSubstr("b/&lt;i&gt;%,:`@x&amp;.h"), Not(HasSubstr("<a "))));
}

TEST_F(Formats, UsersTextStaysText) {
  EXPECT_THAT(check("text").out,
              AllOf(Not(HasSubstr("\x1b")), HasSubstr("<script>\\x1b[31m ::error::x")));
  EXPECT_THAT(split(check("github").out, '\n'),
              ElementsAre(HasSubstr("b/<i>%25,:`@x&.h"), StartsWith("incmap: left out"),
                          StartsWith("incmap: 1 violation"), ""));
  for (const char* format : {"junit", "html"})
    EXPECT_THAT(check(format).out,
                AllOf(HasSubstr("b/&lt;i&gt;%,:`@x&amp;.h"), Not(HasSubstr("<i>"))));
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

TEST_F(Formats, GraphsUnverifiedForOneReasonAreFoldedForPeopleOnly) {
  project.doxygen("INPUT = a s b\nSHORT_NAMES = YES");
  project.shell("mkdir maps && cp html/a0*.map maps && rm .incmap.yaml");
  const size_t graphs = check("json --docs maps").rows("graphs", "path").size();
  ASSERT_GT(graphs, 1U);
  const auto warnings = Contains(HasSubstr("warning: not checked"));
  const std::string text = check("text --docs maps").out;
  EXPECT_THAT(split(text, '\n'), warnings.Times(1));
  EXPECT_THAT(text, HasSubstr("and " + std::to_string(graphs - 1) + " like it"));
  EXPECT_THAT(split(check("text --all --docs maps").out, '\n'), warnings.Times(graphs));
  EXPECT_THAT(check("gitlab --docs maps").rows("", "fingerprint"), SizeIs(graphs));
}

TEST_F(Formats, TwoReportsCannotShareAFile) {
  EXPECT_TRUE(
      refused(project.run("check -o out --report sarif=./out"), {"text report and the sarif"}));
  EXPECT_EQ(project.run("check -o /dev/null --report sarif=/dev/null").status, 1);
  EXPECT_EQ(project.run("check -o out --report github=-").out, check("github").out);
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
