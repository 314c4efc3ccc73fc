#include "support/files/ScratchFolder.h"

#include "harness/Project.h"

#include <unistd.h>

#include <csignal>

namespace incmap::test {
namespace {

TEST(ScratchFolders, ClearOnlyThoseOfTheUsersDeadRuns) {
  const Project project({{"s-killed/sub/file", ""}, {"s-theirs/file", ""}, {"target/file", ""}});
  project.shell("chmod a-w s-killed/sub && chmod 1700 s-killed target && ln -s target s-linked && "
                "ln -s ../target s-killed/link");
  const bool isRoot = ::geteuid() == 0;
  if (isRoot)
    project.shell("mkdir -m 1700 s-nobody && chown nobody s-nobody");
  std::string path;
  {
    const ScratchFolder live(project.root + "/s-");
    const ScratchFolder next(project.root + "/s-");
    path = live.path();
    EXPECT_TRUE(project.exists(path));
  }
  EXPECT_FALSE(project.exists(path) || project.exists("s-killed"));
  EXPECT_TRUE(project.exists("s-theirs/file") && project.exists("s-linked/file"));
  EXPECT_EQ(project.exists("s-nobody"), isRoot);
}

TEST(ScratchFolders, GoOnAnInterrupt) {
  // A new process, since a fork would lack the thread that waits for the signal.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const std::string prefix = temporaryFolder() + "/incmap-interrupted-";
  const auto interrupted = [&] {
    const ScratchFolder scratch(prefix + std::to_string(::getppid()) + "-");
    std::raise(SIGTERM);
    ::pause();
  };
  EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
  Project().shell("! ls -d " + prefix + std::to_string(::getpid()) + "-*");
}

} // namespace
} // namespace incmap::test
