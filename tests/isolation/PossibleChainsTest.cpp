// Which latent chains some build could compile, and with what flags.
#include "harness/MemoryProject.h"
#include "harness/Project.h"

namespace incmap::test {
namespace {

const std::string shared = "#include \"s.h\"\n";
const std::string impossible = "impossible";

std::string under(const std::string& condition, const std::string& text = leakOfB) {
  return "#if " + condition + "\n" + text + "#endif\n";
}

std::string guarded(const std::string& macro, const std::string& text) {
  return "#ifndef " + macro + "\n#define " + macro + "\n" + text + "#endif\n";
}

/// No build compiles a/a.cpp.
struct Sources {
  std::string witness; // Or, after "null", what the chain depends on.
  std::string source;
  std::string header = {}; // s.h
  Files more = {};
};

Result check(const Sources& sources) {
  MemoryProject project{sources.more, {"g++ -I. -Iout -I/sdk -c b/b.cpp"}};
  project.files.insert({{".incmap.yaml", configWith("independent: [a, b]", "latent: warning\n")},
                        {"a/a.cpp", sources.source},
                        {"s.h", sources.header},
                        {"b/b.cpp", ""},
                        {"b/b.h", ""},
                        {"out/CMakeCache.txt", ""},
                        {"/sdk/plain.h", "#define OTHER 1\n"}});
  return project.json("check");
}

class Witnesses : public testing::TestWithParam<Named<Sources>> {};

TEST_P(Witnesses, AreAsExpected) {
  const std::string& wanted = GetParam().value.witness;
  const Result result = check(GetParam().value);
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_EQ(
      result.rows("violations", wanted.starts_with("null") ? "witness depends_on" : "witness"),
      wanted == impossible ? Rows() : Rows{wanted});
}

INSTANTIATE_TEST_SUITE_P(
    Conditions, Witnesses,
    testing::ValuesIn(std::vector<Named<Sources>>{
        {"None", {"[]", leakOfB}},
        {"Several", {"[-DGPU,-DLEVEL=4]", under("LEVEL > 3", shared), under("defined GPU")}},
        {"Either", {"[-DA]", under("defined(A) || defined(B)")}},
        {"Else", {"[-UA]", "#ifdef A\n#else\n" + leakOfB + "#endif\n"}},
        {"ElseOfTheSame", {impossible, under("A", shared), under("A", "#else\n" + leakOfB)}},
        {"Elif", {"[-DN=3]", under("N < 3", "#elif N < 5\n" + leakOfB)}},
        {"ElifThatIsCovered", {impossible, under("N > 3", "#elif N > 5\n" + leakOfB)}},
        {"Ranges", {impossible, under("N > 3", shared), under("N < 2")}},
        {"Arithmetic", {"[-DN=7]", under("N * 3 - 1 == 20 && (N & 1) && N >> 1 == 3")}},
        {"Parity", {impossible, under("N % 2 == 1 && (N & 1) == 0")}},
        {"Negative", {"[-DN=-3]", under("N < -2")}},
        {"ConvertedToUnsigned", {"[-DN=-1]", under("N > 0u && N < 0")}},
        {"UnsignedIsNeverNegative", {impossible, under("N < 0u")}},
        {"OnlyAsUnsigned", {"[-DN=6u]", under("N > 5 && N < -1")}},
        {"ValueNeedsDefinition", {impossible, under("N == 2 && !defined(N)")}},
        {"DefinedAsZero", {"[-DN=0]", under("defined(N) and not N")}},
        {"Ternary", {"[-UA,-DB]", under("defined(A) ? 0 : B")}},
        {"DivisionByZero", {"[-DN=-1]", under("10 / N < 0")}},
        {"Malformed", {"null [#if A +]", under("A +")}},
        {"OfAnotherCompiler", {"[-D_WIN32]", under("defined(_WIN32)")}},
        {"OwnMacroBeforeTheCompilers", {"[-DGPU]", under("defined(_WIN32) || defined(GPU)")}},
        {"Predefined", {"[-U__linux__]", under("!defined(__linux__)")}},
        {"PredefinedBothWays", {impossible, under("_WIN32", shared), under("!defined(_WIN32)")}},
        {"Language", {"[-DGPU]", under("defined(__cplusplus) && GPU")}},
        {"Standard", {"[-std=c++20]", under("__cplusplus > 201703L")}},
        {"Line", {"null [__LINE__]", under("__LINE__ == 1", shared), under("__LINE__ != 1")}},
        {"HeaderThatIsThere", {"[-DGPU]", under("__has_include(<plain.h>) && GPU")}},
        {"HeaderThatIsNot", {"null [__has_include(<cuda.h>)]", under("__has_include(<cuda.h>)")}},
        {"HeaderBothWays",
         {impossible, under("__has_include(<c.h>)", shared), under("!__has_include(<c.h>)")}},
        {"UnknownFunction", {"[-DAT_LEAST(...)=1]", under("AT_LEAST(4, 2)")}},
        {"UnknownFunctionTwice", {"null [F(1),F(2)]", under("F(1) && !F(2)")}},
        {"Error", {impossible, under("A && B", "#error\n") + under("A && B")}},
        {"ErrorThatAFlagAvoids",
         {"[-DAPI,-DGPU]", shared + under("GPU"), under("GPU && !API", "#error\n")}}}),
    testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(
    Definitions, Witnesses,
    testing::ValuesIn(std::vector<Named<Sources>>{
        {"Undefined", {impossible, "#undef GPU\n" + shared, under("defined(GPU)")}},
        {"Defined", {"[]", "#define GPU\n" + shared, under("defined(GPU)")}},
        {"DefinedTooLate", {"[-UGPU]", shared + "#define GPU\n", under("!defined(GPU)")}},
        {"InAHeaderByTheWay",
         {impossible, shared + under("GPU"), guarded("G1", "#define GPU 0\n")}},
        {"Derived",
         {"[-DCUDA]", "#undef GPU\n" + shared + under("GPU"), under("CUDA", "#define GPU 1\n")}},
        {"Default", {"[-DN=3]", shared + under("N > 2"), "#ifndef N\n#define N 2\n#endif\n"}},
        {"Textual", {impossible, "#define N 1 + 2\n" + under("N * 3 == 9")}},
        {"Regrouping", {"[]", "#define N 1 || 0\n" + under("N && 0")}},
        {"Itself", {impossible, "#define N N\n" + under("N")}},
        {"Function",
         {"[-DMAJOR=3,-UMINOR]",
          "#define AT_LEAST(a, b) (MAJOR > (a) || (MAJOR == (a) && MINOR >= (b)))\n" +
              under("AT_LEAST(2, 1) && !defined(MINOR) && MAJOR != 2", shared),
          "#undef MINOR\n" + leakOfB}},
        {"Pasted", {impossible, "#define HAS(x) HAS_##x\n#define HAS_GPU 0\n" + under("HAS(GPU)")}},
        {"PastedFromAFlag",
         {"[-DGPU]", "#define MARK_1 0,\n#define SECOND(a, b, ...) b\n#define C(x) SECOND(x 1, 0)\n"
                     "#define B(x) C(MARK_##x)\n#define ON(x) B(x)\n" +
                         under("ON(GPU)")}},
        {"SelectedPart",
         {"[]", "#define GET_X\n" + shared + "#define GET_Y\n" + shared,
          under("defined(GET_X)", "#undef GET_X\n") +
              under("defined(GET_Y)", "#undef GET_Y\n" + leakOfB)}},
        {"PartThatIsUsedUp",
         {impossible, "#define GET_X\n" + shared + under("defined(GET_X)"),
          under("defined(GET_X)", "#undef GET_X\n")}},
        {"GuardedSecondTime",
         {impossible, "#undef GPU\n" + shared + "#define GPU 1\n" + shared,
          guarded("S_H", under("GPU"))}},
        {"OnceSecondTime",
         {impossible, "#undef GPU\n" + shared + "#define GPU 1\n" + shared,
          "#pragma once\n" + under("GPU")}},
        {"UnguardedSecondTime",
         {"[]", "#undef GPU\n" + shared + "#define GPU 1\n" + shared, under("GPU")}},
        {"GuardDefinedBefore", {impossible, "#define S_H\n" + shared, guarded("S_H", leakOfB)}},
        {"GuardUndefinedBetween",
         {"[]", "#undef GPU\n" + shared + "#undef S_H\n#define GPU 1\n" + shared,
          guarded("S_H", under("GPU"))}},
        {"Popped",
         {"null [GPU as pop_macro leaves it]",
          "#pragma push_macro(\"GPU\")\n#undef GPU\n#pragma pop_macro(\"GPU\")\n" +
              under("GPU")}}}),
    testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(
    Headers, Witnesses,
    testing::ValuesIn(std::vector<Named<Sources>>{
        {"Generated",
         {"null [GPU as out/config.h leaves it]",
          "#include \"config.h\"\n" + under("GPU"),
          "",
          {{"out/config.h", "#define GPU 0\n"}}}},
        {"GeneratedBesideItsTemplate",
         {"null [GPU as s.h leaves it]",
          shared + under("GPU"),
          "#define GPU 0\n",
          {{"s.h.in", ""}}}},
        {"GeneratedAsItIs",
         {"[-DX]",
          "#include \"config.h\"\n" + under("GPU && X"),
          "",
          {{"out/config.h", "#define GPU 1\n"}}}},
        {"GeneratedWithoutIt",
         {"null [GPU as out/config.h leaves it]",
          "#undef GPU\n#include \"config.h\"\n" + under("GPU"),
          "",
          {{"out/config.h", "/* #undef GPU */\n"}}}},
        {"Missing",
         {"null [GPU as a missing header leaves it]",
          "#undef GPU\n#include \"gone.h\"\n" + under("GPU")}},
        {"MissingLibrary", {impossible, "#define GPU 0\n#include <gone.h>\n" + under("GPU")}},
        {"Installed",
         {"null [GPU as sdk.h leaves it]",
          "#undef GPU\n#include <sdk.h>\n" + under("GPU"),
          "",
          {{"/sdk/sdk.h", "#include <inner.h>\n"}, {"/sdk/inner.h", "#define GPU 0\n"}}}},
        {"InstalledAndIdle", {impossible, "#undef GPU\n#include <plain.h>\n" + under("GPU")}},
        {"Computed",
         {"[-DGPU]",
          under("GPU", "#define IMPL \"b/b.h\"\n#else\n#define IMPL <plain.h>\n") + shared,
          "#include IMPL\n"}},
        {"ComputedForAnother",
         {impossible,
          "#define IMPL <plain.h>\n" + shared,
          "#include IMPL\n",
          {{"b/b.cpp", "#define IMPL \"b/b.h\"\n" + shared}}}},
        {"ComputedByQuoting",
         {impossible,
          "#define DIR a\n" + shared,
          "#define Q(x) #x\n#define S(x) Q(x)\n#include S(DIR/b.h)\n",
          {{"b/b.cpp", "#define DIR b\n" + shared}, {"a/b.h", ""}}}},
        {"ComputedAndLeftOpen",
         {impossible,
          shared,
          under("defined(IMPL)", "#include IMPL\n"),
          {{"b/b.cpp", "#define IMPL \"b/b.h\"\n" + shared}}}}}),
    testing::PrintToStringParamName());

TEST(PossibleChains, DoNotPassThroughADispatcherIntoAnotherUnitsHeader) {
  MemoryProject project{
      {{".incmap.yaml", configWith()},
       {"dispatch.h", "#define Q(x) #x\n#define S(x) Q(x)\n#include S(NAME.h)\n"},
       // Only the whole of a walk could tell what this spells, and a walk cannot follow it.
       {"a/unbuilt.cpp", "#define NAME a/own\n#include \"dispatch.h\"\n#if __COUNTER__\n#endif\n"},
       {"a/own.h", ""}}};
  for (int number = 0; number < 9; ++number) {
    const std::string name = "b/part" + std::to_string(number);
    project.files[name + ".h"] = "";
    project.files[name + ".cpp"] = "#define NAME " + name + "\n#include \"dispatch.h\"\n";
    project.commands.push_back("g++ -I. -c " + name + ".cpp");
  }
  EXPECT_THAT(project.json("check").rows("violations", "target"), IsEmpty());
  project.files["a/built.cpp"] = project.files["b/part3.cpp"];
  project.commands.emplace_back("g++ -I. -c a/built.cpp");
  EXPECT_THAT(project.json("check").rows("violations", "target compiled"),
              ElementsAre("b/part3.h true"));
}

TEST(PossibleChains, MayBeLongerThanTheShortest) {
  const Result result =
      check({"", under("A", shared + "#else\n#include \"t.h\"\n"), under("!A"), {{"t.h", shared}}});
  EXPECT_THAT(result.rows("violations", "witness"), ElementsAre("[-UA]"));
  EXPECT_THAT(result.rows("violations.0.chain", "file"), ElementsAre("a/a.cpp", "t.h", "s.h"));
}

TEST(PossibleChains, StartOnlyWhereTheyCan) {
  const Result result = check({"", "#undef GPU\n" + shared, under("GPU"), {{"a/z.cpp", shared}}});
  EXPECT_THAT(result.rows("violations", "sources chain.0.file"), ElementsAre("[a/z.cpp] a/z.cpp"));
}

TEST(PossibleChains, ShowTheirFlagsAndGuessesInTheText) {
  const MemoryProject project{{{".incmap.yaml", configWith()},
                               {"a/a.cpp", under("F(1)", "#include \"deep.h\"\n")},
                               {"b/inc/deep.h", ""}},
                              {"g++ -c a/a.cpp"}};
  EXPECT_THAT(project.json("check").rows("violations", "guessed chain.0.guessed"),
              ElementsAre("true true"));
  for (const char* command : {"check", "why a b"})
    EXPECT_THAT(project.run(command).out,
                AllOf(HasSubstr("to compile it: '-DF(...)=1' -Ib/inc\n"),
                      HasSubstr("guessed: deep.h at a/a.cpp:2 is taken to mean b/inc/deep.h")));
}

std::string configAssuming(const std::string& assumption) {
  return "components:\n  a: { files: [a], assume: " + assumption +
         " }\n  b: { files: [b] }\nrules: [{ independent: [a, b] }]\n";
}

TEST(Assumptions, HoldAtTheStartAndAfterAHeaderDerivesThem) {
  const std::string platform = under("defined(__aarch64__)", "#define ARM 1\n");
  for (const auto& [source, wanted] :
       std::map<std::string, std::string>{{under("ARM"), impossible},
                                          {shared + under("ARM"), impossible},
                                          {shared + under("defined(__aarch64__)"), impossible},
                                          {under("ARM || GPU"), "[-DGPU]"},
                                          {"#define ARM 1\n" + under("ARM"), "[]"}})
    EXPECT_EQ(check({"", source, platform, {{".incmap.yaml", configAssuming("\"!ARM\"")}}})
                  .rows("violations", "witness"),
              wanted == impossible ? Rows() : Rows{wanted})
        << source;
}

TEST(Assumptions, ExcuseNoChainThatIsCompiled) {
  const MemoryProject project{
      {{".incmap.yaml", configAssuming("\"!ARM\"")}, {"a/a.cpp", under("ARM")}, {"b/b.h", ""}},
      {"g++ -I. -DARM -c a/a.cpp"}};
  EXPECT_THAT(project.json("check").rows("violations", "compiled witness"),
              ElementsAre("true null"));
}

TEST(Assumptions, ThatMakeNoSenseAreRefused) {
  for (const auto& [assumption, cause] : Files{
           {"\"A && !A\"", "never holds"}, {"\"A &&\"", "is no condition"}, {"!A B", "in quotes"}})
    EXPECT_TRUE(refused(MemoryProject{{{".incmap.yaml", configAssuming(assumption)}}}.run("check"),
                        {".incmap.yaml:2", cause}));
}

TEST(PossibleChains, LeaveABaselineOfImpossibleOnesAlone) {
  // The second rule blames a's compiled include, for a cycle that only b's impossible one closes.
  for (const char* rule : {"independent: [a, b]", "acyclic: [a, b]"}) {
    const Project project{{{".incmap.yaml", configWith(rule, "latent: error\nfixed: error\n")},
                           {"a/a.cpp", leakOfB},
                           {"a/a.h", ""},
                           {"b/b.cpp", "#include \"a/a.h\"\n#include \"a/a.h\"\n"},
                           {"b/b.h", ""}}};
    project.commands({"g++ -I. -c a/a.cpp", "g++ -I. -c b/b.cpp"});
    ASSERT_EQ(project.run("baseline").status, 0);
    project.write("b/b.cpp", under("X && !X", "#include \"a/a.h\"\n"));
    const Result result = project.json("check");
    EXPECT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.rows("violations", "from"), Not(Contains("b")));
  }
}

TEST(PossibleChains, LeaveNoGapWhereAMissingHeaderChangesNothing) {
  const MemoryProject project{{{".incmap.yaml", configWith()},
                               {"a/a.cpp", "#include \"gone.h\"\n" + under("X && !X")},
                               {"b/b.h", ""}},
                              {"g++ -I. -c a/a.cpp"}};
  EXPECT_EQ(project.run("check").status, 0);
}

} // namespace
} // namespace incmap::test
