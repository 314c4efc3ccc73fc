#include "harness/MemoryProject.h"

namespace incmap::test {
namespace {

struct Setting {
  std::string config;
  int status = 0;
  std::string message; // Empty if nothing should be said.
};

class IdleSettings : public testing::TestWithParam<Named<Setting>> {};

TEST_P(IdleSettings, AreNamedOnTheirLine) {
  const Setting& setting = GetParam().value;
  const MemoryProject project{{{".incmap.yaml", setting.config},
                               {"a/a.cpp", "#include \"b/b.h\"\n#include <CL/cl.h>\n"},
                               {"b/b.h", ""},
                               {"c/internal/x.h", ""},
                               {"c/c.h", ""},
                               {"sdk/CL/cl.h", ""},
                               {"plugins/one/p.h", ""},
                               {"old/empty/README", ""}},
                              {"clang++ -I. -Isdk -c a/a.cpp"}};
  const Result result = project.json("check");
  EXPECT_EQ(result.status, setting.status) << result;
  const Rows messages = result.rows("diagnostics", "file line message");
  if (setting.message.empty())
    EXPECT_THAT(messages, IsEmpty());
  else
    EXPECT_THAT(messages, Contains(AllOf(StartsWith(".incmap.yaml "), Not(HasSubstr(" null ")),
                                         HasSubstr(setting.message))));
}

const std::string kept = "forbid: { from: b, to: a }";

INSTANTIATE_TEST_SUITE_P(
    Components, IdleSettings,
    testing::ValuesIn(std::vector<Named<Setting>>{
        {"Shadowed",
         {configWith(kept, "", "  d: { files: [b] }\n"), 0,
          "d loses all its files to component b"}},
        {"LosingATie",
         {configWith(kept, "", "  c: { files: [c/**] }\n  d: { files: [c/**/internal/**, sdk] }\n"),
          0, "declare the narrower one first"}},
        {"Ignored", {configWith(kept, "ignore: [c]\n", "  c: { files: [c] }\n"), 0, "to ignore"}},
        {"NamesOnly", {configWith(kept, "", "  c: { names: [c*] }\n"), 0, "c has no file"}},
        {"EmptyGroup", {configWith(kept, "", "  old: { folders: old/* }\n"), 0, "old is empty"}},
        {"Optional", {configWith(kept, "", "  d: { files: [d], optional: true }\n"), 0, ""}},
        {"WidePatternWithOtherFiles",
         {configWith(kept, "", "  c: { files: [c, \"**/b.h\"] }\n"), 0, ""}}}),
    testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(
    Rules, IdleSettings,
    testing::ValuesIn(std::vector<Named<Setting>>{
        {"ForbidsItself", {configWith("forbid: { from: a, to: a }"), 3, "cannot fail as written"}},
        {"OneLayerTwice", {configWith("layers: [a, a]"), 3, "cannot fail as written"}},
        {"AllowsAll", {configWith("allow: { a: ['*'] }"), 3, "cannot fail as written"}},
        {"AllowsAllThatThereIs", {configWith("allow: { a: [b] }"), 0, ""}},
        {"ExceptsItsPair",
         {configWith("forbid: { from: a, to: b }, except: [{ from: a }]"), 3,
          "with its exceptions"}},
        {"ExceptsItsFolder",
         {configWith("forbid: { from: a, to: b }, except: [{ target: b/** }]"), 3,
          "with its exceptions"}},
        {"ExceptsItsOnlyFile",
         {configWith("forbid: { from: a, to: b }, except: [{ file: a/a.cpp }]"), 0, ""}},
        {"Mistyped",
         {configWith("independent: [a, d]", "", "  d: { files: [D] }\n"), 3, "d has no file"}},
        {"MistypedInACycle",
         {configWith("acyclic: [a, d]", "", "  d: { files: [D] }\n"), 3, "d has no file"}},
        {"MistypedAndBarred",
         {configWith("external: { headers: CL/**, from: d }", "", "  d: { files: [D] }\n"), 3,
          "d has no file"}},
        {"Optional",
         {configWith("independent: [a, d]", "", "  d: { files: [d], optional: true }\n"), 0,
          "checks nothing in this checkout"}},
        {"OptionalAgainstMistyped",
         {configWith("forbid: { from: d, to: e }", "",
                     "  d: { files: [d], optional: true }\n  e: { files: [E] }\n"),
          3, "e has no file"}},
        {"LoneMember",
         {configWith("independent: [p]", "", "  p: { folders: plugins/* }\n"), 3,
          "p has 1 member"}},
        {"OptionalLoneMember",
         {configWith("independent: [p]", "", "  p: { folders: plugins/*, optional: true }\n"), 0,
          "checks nothing in this checkout"}}}),
    testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(
    Allowances, IdleSettings,
    testing::ValuesIn(std::vector<Named<Setting>>{
        {"UsedException", {configWith("independent: [a, b], except: [{ from: a, to: b }]"), 0, ""}},
        {"UnusedPair",
         {configWith("independent: [a, b, c], except: [{ from: a }, { from: b }]", "",
                     "  c: { files: [c] }\n"),
          0, "excuses nothing (from b)"}},
        {"OneUnusedFile",
         {configWith("independent: [a, b], except: [{ file: [a/a.cpp, a/gone.cpp] }]"), 0,
          "(file a/gone.cpp)"}},
        {"EmptyGroupExcusesNobody",
         {configWith("independent: [a, b], except: [{ from: old, to: b }]", "",
                     "  old: { folders: old/* }\n"),
          1, "from an empty group"}},
        {"UnusedPermission", {configWith("allow: { a: [b], b: [a] }"), 0, "lets b use a"}},
        {"UnusedHeader",
         {configWith("external: { headers: CL/**, only: [a, b] }"), 0, "lets b use CL/**"}},
        {"UsedHeader", {configWith("external: { headers: CL/**, only: [a] }"), 0, ""}}}),
    testing::PrintToStringParamName());

} // namespace
} // namespace incmap::test
