// From a command line to its compiler, in memory.
#include "harness/MemoryTree.h"

#include "commands/Remap.h"
#include "commands/Shell.h"
#include "commands/flags/FrontDrivers.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

using InputAndResult = std::pair<const char*, const char*>;
using Examples = std::vector<Named<InputAndResult>>;

class ShellWords : public testing::TestWithParam<Named<InputAndResult>> {};

TEST_P(ShellWords, AreThoseOfAShell) {
  EXPECT_EQ(join(splitShellWords(GetParam().value.first), "|"), GetParam().value.second);
}

INSTANTIATE_TEST_SUITE_P(Commands, ShellWords,
                         testing::ValuesIn(Examples{
                             {"SingleQuotes", {R"(a 'b\\ c'"d" '')", R"(a|b\\ cd|)"}},
                             {"DoubleQuotes", {R"("a\"b\c" d\ e)", R"(a"b\c|d e)"}},
                             {"Operators", {"cd a&&b; c\nd", "cd|a|&&|b|;|c|;|d"}},
                             {"Subshell", {"(cd a && b -DF(x)=1)", "cd|a|&&|b|-DF(x)=1|;"}},
                             {"UnquotedMacros", {"-DA=x;y -DB=<h>", "-DA=x;y|-DB=<h>"}},
                             {"Substitutions", {"`a b`c $(d e)", "`a b`c|$(d e)"}},
                             {"CutOff", {"a \\\n'b", "a|b"}}}),
                         testing::PrintToStringParamName());

class Launched : public testing::TestWithParam<Named<InputAndResult>> {};

TEST_P(Launched, CompilerIsFound) {
  const CompilerCall call = findCompilerCall(splitShellWords(GetParam().value.first), "src/a.c");
  std::string found;
  for (const std::string& folder : call.folders)
    found += folder + ": ";
  for (const auto& [name, value] : call.environment)
    found += fmt::format("{}={} ", name, value);
  EXPECT_EQ(found + call.compiler + " " + join(call.arguments, " "), GetParam().value.second);
}

INSTANTIATE_TEST_SUITE_P(
    Commands, Launched,
    testing::ValuesIn(Examples{
        {"UnknownLauncher", {"remote -cfg=x -c 3 -- clang-cl /c a.c", "clang-cl /c a.c"}},
        {"Libtool",
         {"/bin/sh ./libtool --tag=CC --mode=compile arm-linux-gcc a.c", "arm-linux-gcc a.c"}},
        {"Env", {"env -C src X=1 ccache cc a.c", "src: X=1 cc a.c"}},
        {"CMake", {"cmake -E chdir src cmake -E env X=1 cc a.c", "src: X=1 cc a.c"}},
        {"NestedShells", {R"(bash -ec 'export X=1; sh -c "cd src && cc a.c"')", "src: X=1 cc a.c"}},
        {"WindowsShell", {R"(cmd.exe /C "cd /D src && cl /c a.c")", "src: cl /c a.c"}},
        {"SeveralCommands", {"mkdir o && cc -DB b.c && cc a.c && mv a.c x", "cc a.c"}},
        {"OneArgument", {"'xcrun -sdk macosx clang' a.c", "clang a.c"}},
        {"ValueNamedLikeACompiler", {"ccache wrap -x c++ -I gcc a.c", "wrap -x c++ -I gcc a.c"}},
        {"Interpreter", {"python3 wrap.py a.c", "wrap.py a.c"}}}),
    testing::PrintToStringParamName());

TEST(FrontDrivers, NvccBecomesItsHostCompiler) {
  CompilerCall call = findCompilerCall(
      splitShellWords(R"(nvcc -ccbin=/x/g++-9 '-DA,B=1\,2' --include-path=a,b -arch sm_70 -G )"
                      "-Xcompiler '-O2 -DC' --pre-include p.h -x cu a.cpp"),
      "a.cpp");
  EXPECT_EQ(translateFrontDriver(call, "a.cpp", Host::Local, memoryRoot, treeOf({})), "cuda");
  EXPECT_EQ(call.compiler, "/x/g++-9");
  EXPECT_THAT(call.arguments,
              ElementsAre("-D__NVCC__", "-DA", "-DB=1,2", "-Ia", "-Ib", "-D__CUDACC_DEBUG__", "-O2",
                          "-DC", "-includep.h", "a.cpp"));
}

TEST(Compiler, CMakesRecordNamesWhatAWrapperHides) {
  const SourceTree tree = treeOf(
      {{"CMakeFiles/3.25/CMakeCXXCompiler.cmake", "set(CMAKE_CXX_COMPILER \"/x/mpicxx\")\n"
                                                  "set(CMAKE_CXX_COMPILER_ID \"Clang\")\n"}});
  const auto identify = [&](const char* program) {
    return identifyCompiler(program, Host::Local, memoryRoot, memoryRoot, tree);
  };
  EXPECT_EQ(identify("/x/mpicxx").family, Family::Clang);
  EXPECT_THAT(identify("/x/mpicxx").doubts, IsEmpty());
  EXPECT_THAT(identify("/y/mpicxx").doubts, SizeIs(1));
}

TEST(Remap, OnlyWindowsPathsIgnoreLetterCase) {
  const CommandEdits edits{{}, {}, {{R"(C:\Work)", "/w"}, {"/Old", "/new"}}};
  EXPECT_EQ(remapped(R"(/Ic:\work\Inc)", edits), "/I/w/Inc");
  EXPECT_EQ(remapped("-I/old/inc", edits), "-I/old/inc");
  EXPECT_EQ(locate("/w", R"(src\a.c)", /*fromWindows=*/true, edits), "/w/src/a.c");
}

} // namespace
} // namespace incmap::test
