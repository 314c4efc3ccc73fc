// What could hide a violation gives status 3, and what could not does not.
#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include <fmt/format.h>

namespace incmap::test {
namespace {

const std::string guardedLeak = "#if HAVE_B\n" + leakOfB + "#endif\n";
const std::string missing = "#include \"generated.h\"\n";

std::string overLimit() {
  std::string text = "#if 0";
  for (int term = 0; term < 1100; ++term)
    text += fmt::format(" || ID == {}", term);
  return text + "\n#endif\n";
}

struct Damage {
  std::string gap; // Its kind; empty if the run should pass.
  std::string flags;
  Files files;
  std::vector<std::string> unreadable = {};
};

class Unseen : public testing::TestWithParam<Named<Damage>> {};

TEST_P(Unseen, IsAGapOnlyIfAVerdictRestsOnIt) {
  const Damage& damage = GetParam().value;
  MemoryProject project{damage.files, {"g++ " + damage.flags + " -c a/a.cpp"}, damage.unreadable};
  project.files.insert({{".incmap.yaml", configWith()}, {"a/a.cpp", ""}, {"b/b.h", "int b;\n"}});
  const Result result = project.json("check");
  Rows gaps = result.rows("unchecked", "incomplete kind");
  std::erase_if(gaps, [](const std::string& row) { return row.starts_with("false"); });
  EXPECT_EQ(result.status, damage.gap.empty() ? 0 : 3) << result;
  if (!damage.gap.empty()) {
    EXPECT_THAT(gaps, Contains("true " + damage.gap));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Includes, Unseen,
    testing::ValuesIn(std::vector<Named<Damage>>{
        {"Forbidden", {"unresolved-include", "", {{"a/a.cpp", leakOfB}}}},
        {"ByBaseName", {"unresolved-include", "", {{"a/a.cpp", "#include <b.h>\n"}}}},
        {"InAnotherCase", {"unresolved-include", "-I.", {{"a/a.cpp", "#include \"B/B.h\"\n"}}}},
        {"OnTheWay",
         {"unresolved-include", "", {{"a/a.cpp", "#include \"s/s.h\"\n"}, {"s/s.h", leakOfB}}}},
        {"BeforeTheStart",
         {"unresolved-include",
          "",
          {{".incmap.yaml", configWith("forbid: { from: c, to: b }", "unbuilt: warning\n",
                                       "  c: { files: [c] }\n")},
           {"a/a.cpp", "#include \"c/c.h\"\n"},
           {"c/c.h", leakOfB}}}},
        {"ClosingACycle",
         {"unresolved-include",
          "",
          {{".incmap.yaml", configWith("acyclic: true")},
           {"a/a.cpp", leakOfB + leakOfB},
           {"b/b.h", "#include \"../a/a.h\"\n"},
           {"a/a.h", ""}}}},
        {"Harmless", {"", "", {{"a/a.cpp", "#include \"s/s.h\"\n"}, {"s/s.h", ""}}}},
        {"ItsOwnNamesake", {"", "", {{"a/a.cpp", "#include \"b.h\"\n"}, {"a/inc/b.h", ""}}}},
        {"ThirdParty", {"", "", {{"a/a.cpp", "#include <vendor/b.h>\n"}}}},
        {"UnderARuleThatOnlyWarns",
         {"",
          "",
          {{".incmap.yaml", configWith("independent: [a, b], severity: warning")},
           {"a/a.cpp", leakOfB}}}}}),
    testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(
    Conditions, Unseen,
    testing::ValuesIn(std::vector<Named<Damage>>{
        {"AfterAMissingHeader", {"unknown-condition", "-I.", {{"a/a.cpp", missing + guardedLeak}}}},
        {"InALaterHeader",
         {"unknown-condition",
          "-I.",
          {{"a/a.cpp", missing + "#include \"s.h\"\n"}, {"s.h", guardedLeak}}}},
        {"ThoughLatentIsIgnored",
         {"unknown-condition",
          "-I.",
          {{".incmap.yaml", configWith("independent: [a, b], latent: ignore")},
           {"a/a.cpp", missing + guardedLeak}}}},
        {"DerivedFromAnOpenMacro",
         {"unknown-condition",
          "-I.",
          {{"a/a.cpp", missing + "#define HAVE_B CONFIG_B\n" + guardedLeak}}}},
        {"WithADefault",
         {"unknown-condition",
          "-I.",
          {{"a/a.cpp", missing + "#ifndef HAVE_B\n#define HAVE_B 0\n#endif\n" + guardedLeak}}}},
        {"BeforeIt", {"", "-I.", {{"a/a.cpp", guardedLeak + missing}}}},
        {"SettledByTheCommand", {"", "-I. -DHAVE_B=0", {{"a/a.cpp", missing + guardedLeak}}}},
        {"SettledAsAdvised", {"", "-I. -UHAVE_B", {{"a/a.cpp", missing + guardedLeak}}}},
        {"SettledByTheProject",
         {"", "-I.", {{"a/a.cpp", missing + "#define HAVE_B 0\n" + guardedLeak}}}},
        {"SettledByTheCompiler",
         {"", "-I.", {{"a/a.cpp", missing + "#ifdef _WIN32\n" + leakOfB + "#endif\n"}}}},
        {"InAnotherUnit", {"", "-I.", {{"a/a.cpp", missing}, {"a/other.cpp", guardedLeak}}}}}),
    testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(
    Files, Unseen,
    testing::ValuesIn(std::vector<Named<Damage>>{
        {"Copied", {"copy", "-Iout", {{"a/a.cpp", leakOfB}, {"out/b/b.h", "int b;\n"}}}},
        {"CopiedLongAgo",
         {"copy",
          "-Iout",
          {{"a/a.cpp", leakOfB}, {"out/b/b.h", "int old;\n"}, {"out/CMakeCache.txt", ""}}}},
        {"GeneratedNamesakeOfSeveral",
         {"",
          "-Iout",
          {{"a/a.cpp", "#include <asm/t.h>\n"},
           {"out/CMakeCache.txt", ""},
           {"out/asm/t.h", "int generic;\n"},
           {"b/one/asm/t.h", "int one;\n"},
           {"b/two/asm/t.h", "int two;\n"}}}},
        {"MereNamesake", {"", "-Isdk", {{"a/a.cpp", "#include <b.h>\n"}, {"sdk/b.h", "int b;\n"}}}},
        {"OtherCheckout",
         {"copy",
          "-I/first",
          {{"a/a.cpp", leakOfB}, {"/first/a/a.cpp", ""}, {"/first/b/b.h", "int old;\n"}}}},
        {"UnreadableFolder", {"unreadable", "", {{"a/locked/l.cpp", leakOfB}}, {"a/locked"}}},
        {"UnreadableFile", {"unreadable", "", {{"a/l.h", leakOfB}}, {"a/l.h"}}},
        {"UnreadableOnTheWay",
         {"unreadable", "", {{"a/a.h", "#include \"s/s.h\"\n"}, {"s/s.h", leakOfB}}, {"s"}}},
        {"UnreadableElsewhere", {"", "", {{"data/d.h", ""}}, {"data"}}},
        {"UnreadableAndIgnored",
         {"",
          "",
          {{".incmap.yaml", configWith("independent: [a, b]", "ignore: [a/locked]\n")},
           {"a/locked/l.cpp", leakOfB}},
          {"a/locked"}}},
        {"OverALimit", {"over-limit", "", {{"a/long.h", leakOfB + overLimit()}}}}}),
    testing::PrintToStringParamName());

TEST(Suspicions, DoNotMatterOnceAcceptedAndKeepTheirEntry) {
  const Project project({{".incmap.yaml", configWith()}, {"a/a.cpp", leakOfB}, {"b/b.h", ""}});
  project.commands({"g++ -I. -c a/a.cpp"});
  ASSERT_EQ(project.run("baseline").status, 0);
  project.commands({"g++ -c a/a.cpp"});
  const Result result = project.json("check");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.rows("fixed", "file"), IsEmpty());
}

TEST(Symlinks, ThatLeadOutOfAComponentAreNamed) {
  const Project project({{".incmap.yaml", configWith()},
                         {"a/a.cpp", "#include \"b/linked/v.h\"\n"},
                         {"b/inner/b.h", ""},
                         {"../vendor/v.h", ""}});
  project.shell("ln -s ../../vendor b/linked && ln -s inner b/alias");
  project.commands({"g++ -I. -c a/a.cpp"});
  EXPECT_THAT(project.json("check").rows("unchecked", "kind files"),
              ElementsAre(StartsWith("not-compiled"), "symlink [b/linked]"));
}

TEST(SavedGraphs, CannotTakeFlags) {
  const Project project({{".incmap.yaml", configWith()}, {"a/a.cpp", guardedLeak}, {"b/b.h", ""}});
  project.commands({"g++ -I. -c a/a.cpp"});
  project.run("scan -o saved");
  EXPECT_EQ(project.run("check --graph saved").status, 0);
  for (const std::string option : {"--add-flag", "--remove-flag"}) {
    const Result result = project.run("check --graph saved " + option + "=-DHAVE_B");
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, HasSubstr(option + " has no effect"));
  }
}

TEST(Why, SaysThatItCannotFollowHeadersOutsideTheRoot) {
  const MemoryProject project{{{"a.cpp", "#include <alloc.h>\n"},
                               {"b.cpp", "#include <cl.h>\n"},
                               {"/sdk/alloc.h", "#include <cl.h>\n"},
                               {"/sdk/cl.h", ""}},
                              {"clang++ -I/sdk -c a.cpp", "clang++ -I/sdk -c b.cpp"}};
  EXPECT_THAT(project.run("why a.cpp /sdk/cl.h").err, HasSubstr("outside the root"));
  EXPECT_EQ(project.run("why a.cpp b.cpp").err, "");
}

} // namespace
} // namespace incmap::test
