#include "harness/Project.h"

#include <fmt/format.h>

namespace incmap::test {
namespace {

void expectIncomplete(const Project& project, const std::string& cause) {
  project.commands({"g++ -c a.cpp"});
  for (const char* mode : {"", "--full-preprocess"}) {
    const Result result = project.run(std::string("graph ") + mode);
    EXPECT_EQ(result.status, 3) << result;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST(Limits, AnIncludeCycleEnds) {
  expectIncomplete(Project(Files{{"a.cpp", "#include \"a.cpp\"\n#include \"a.cpp\"\n"}}),
                   "nested deeper than the limit of 200");
}

TEST(Limits, AFifoOrDeviceIsNotOpened) {
  const Project project(Files{{"a.cpp", "#include \"pipe.h\"\n"}});
  project.shell("mkfifo pipe.h");
  expectIncomplete(project, "pipe.h");
  project.write("a.cpp", "#include \"/dev/zero\"\n");
  expectIncomplete(project, "FIFO or a device");
}

TEST(Limits, ASymlinkLoopEnds) {
  const Project project(Files{{"a.cpp", "#include \"loop/h.h\"\n"}});
  project.shell("ln -s loop loop");
  expectIncomplete(project, "symlink loop");
}

TEST(Limits, AHugeHeaderIsRefusedUnread) {
  const Project project(Files{{"a.cpp", "#include \"h.h\"\n"}});
  project.shell("truncate -s 1G h.h");
  expectIncomplete(project, "over the limit of 256 MiB");
}

TEST(Limits, DeepConditionsAreRefused) {
  const Project project({{"a.cpp", "#include \"h.h\"\n"},
                         {"h.h", "#if " + std::string(100'000, '(') + "\n#endif\n"}});
  expectIncomplete(project, "over the limit of 4096 tokens");
  std::string nested;
  for (int depth = 0; depth < 600; ++depth)
    nested += "#if 1\n";
  project.write("h.h", nested);
  expectIncomplete(project, "nested deeper than the limit of 512");
}

TEST(Limits, MacrosThatDoubleEnd) {
  std::string text = "#define M0 1\n";
  for (int level = 1; level < 60; ++level)
    text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  expectIncomplete(Project(Files{{"a.cpp", text + "#if __LINE__\n#endif\nM59\n"}}),
                   "macro expansions");
}

TEST(Limits, MacrosThatNestTooDeeplyEnd) {
  for (const char* start : {"!", "(", "-", "1 ? 1 :"}) {
    std::string text = fmt::format("#define M0 {}\n", start);
    for (int level = 1; level < 19; ++level)
      text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
    expectIncomplete(Project(Files{{"a.cpp", text + "#if M18 1\n#endif\n"}}), "nested operators");
  }
  std::string calls = "#define F(x) x\n";
  for (int level = 1; level < 20'000; ++level)
    calls += fmt::format("#define M{} F(M{})\n", level, level - 1);
  expectIncomplete(Project(Files{{"a.cpp", calls + "#if __LINE__\n#endif\nM19999\n"}}), "or calls");
}

TEST(Limits, CodeThatDoesNotCompileIsNotPassed) {
  expectIncomplete(Project(Files{{"a.cpp", "#if 1\n"}}), "unterminated conditional");
}

} // namespace
} // namespace incmap::test
