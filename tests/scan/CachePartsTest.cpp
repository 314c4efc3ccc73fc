// What the cache keeps besides the scan: lexed files and compile commands.
#include "harness/MemoryTree.h"
#include "harness/Project.h"

#include "scan/store/CommandCache.h"
#include "scan/store/LexedCache.h"
#include "scan/store/WatchedTree.h"
#include "support/Text.h"

#include <llvm/Support/VirtualFileSystem.h>

#include <cstdlib>

namespace incmap::test {
namespace {

TEST(LexedCache, GivesBackAllThatWasLexed) {
  for (const char* text :
       {"", "#if 0\n\"stray\n#elif A\n#else\n#endif\n", "#endif\n", "f(once);", "# 1 \"a.h\" 1\n",
        "}} f(); /** @doc */\n#define A(x) x /* c */\n#include <a.h>\n%:include B\n",
        "export module m;\nimport <h>;\nint i = 1'0; auto s = R\"(x)\";\n#pragma once\n"}) {
    StringPool strings;
    const LexedFile lexed = lexFile(text, strings);
    EXPECT_TRUE(unpackLexed(packLexed(lexed), strings) == lexed) << text;
  }
}

/// One run, which adds a record for each file that has none. Returns those files.
Rows learnRecords(const Project& scratch, const Files& contents) {
  FileCache files(treeOf(contents), memoryRoot);
  FileRecords records(scratch.root, "test");
  Rows learned;
  for (const auto& [path, text] : contents) {
    SourceFile& file = *files.probe(memoryRoot + "/" + path).file;
    if (const std::optional<std::string_view> found = records.find(path, file, files)) {
      EXPECT_EQ(*found, text);
      continue;
    }
    learned.push_back(path);
    records.add(path, {files.hash(file), 0}, text);
  }
  EXPECT_EQ(records.store(files), "");
  return learned;
}

TEST(FileRecords, AreWrittenAgainOnlyOnceAHundredthIsNew) {
  const Project scratch;
  Files contents;
  for (int number = 0; number < 200; ++number)
    contents[std::to_string(number)] = "old";
  EXPECT_THAT(learnRecords(scratch, contents), SizeIs(200));
  EXPECT_THAT(learnRecords(scratch, contents), IsEmpty());
  contents["1"] = "new";
  EXPECT_THAT(learnRecords(scratch, contents), ElementsAre("1"));
  contents["2"] = "new";
  EXPECT_THAT(learnRecords(scratch, contents), ElementsAre("1", "2"));
  EXPECT_THAT(learnRecords(scratch, contents), IsEmpty());
}

TEST(WatchedTree, NoticesAChangeToWhatWasAskedAndNoOther) {
  const Files before{{"read", "a"}, {"tested", "a"}, {"listed/a", ""}, {"other", "a"}};
  const WatchedTree watched(treeOf(before));
  watched.tree().readText("read", 10);
  watched.tree().listFolder("listed");
  ASSERT_TRUE(watched.tree().isFile("tested") && watched.tree().isAbsent("absent"));
  Packer answers;
  watched.packAnswers(answers);

  for (const auto& [path, isSame] : {std::pair{"read", false},
                                     {"listed/b", false},
                                     {"absent", false},
                                     {"tested", true},
                                     {"other", true}}) {
    Files after = before;
    after[path] = "b";
    Unpacker in(answers.bytes());
    EXPECT_EQ(givesSameAnswers(treeOf(after), in), isSame) << path;
  }
}

/// All that the scan takes from the commands.
Rows describeCommands(const std::vector<CompileCommand>& commands) {
  Rows rows;
  for (const CompileCommand& command : commands) {
    const CompileOptions& options = *command.options;
    const Flags& flags = options.flags;
    rows.push_back(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}", command.source, command.build,
                               command.entry, options.hash, options.dialectKey, options.scannable,
                               options.compiler.prefix, flags.preprocessor, flags.statedMacros,
                               flags.warnings, flags.remarks.size(), flags.doubts.size()));
  }
  return rows;
}

class CommandCache : public testing::Test {
protected:
  CommandCache() {
    project.shell("mkdir bin && touch bin/gcc-9 bin/clang-15 && chmod +x bin/* && "
                  "ln -s gcc-9 bin/cc && ln -s clang-15 bin/cached-cc");
    project.commands({"bin/cc @flags -Wall -D_X -fno-such -c a.c", "cd gen && cached-cc -c b.c"});
    EXPECT_FALSE(isCached());
  }

  /// Fails the test unless reading the database gives the same.
  bool isCached(const CommandEdits& edits = {}) const {
    const SourceTree tree = SourceTree::onDisk(project.root);
    bool wasRead = false;
    const Workers workers{1, [&](std::string_view, size_t, size_t) { wasRead = true; }};
    EXPECT_EQ(describeCommands(loadCommandsThrough(project.scratch + "/cache", {"."}, edits,
                                                   project.root, tree, workers)),
              describeCommands(loadCommands({"."}, edits, project.root, tree, {})));
    return !wasRead;
  }

  Project project{{{"a.c", ""}, {"b.c", ""}, {"flags", "-DA"}}};
};

TEST_F(CommandCache, NoticesAllThatCommandsRestOn) {
  for (
      const char* change :
      {"sed -i s/Wall/Wvla/ compile_commands.json", "echo -DB > flags", "rm flags", "mkdir gen",
       "ln -sf clang-15 bin/cc", "mkdir -p CMakeFiles/3",
       R"(echo 'set(CMAKE_C_COMPILER "bin/cc") set(CMAKE_C_COMPILER_ID "GNU")' > CMakeFiles/3/CMakeCCompiler.cmake)"}) {
    project.shell(change);
    EXPECT_FALSE(isCached()) << change;
    project.append("a.c", "\n");
    EXPECT_TRUE(isCached()) << change;
  }
  EXPECT_FALSE(isCached({.addFlags = {"-DC"}, .removeFlags = {}, .remaps = {}}));
}

TEST_F(CommandCache, NoticesThatPathLeadsToAnotherCompiler) {
  project.shell("mkdir gen");
  EXPECT_FALSE(isCached());
  // NOLINTBEGIN(concurrency-mt-unsafe)
  const std::string path = std::getenv("PATH");
  ::setenv("PATH", (project.root + "/bin:" + path).c_str(), 1);
  EXPECT_FALSE(isCached());
  ::setenv("PATH", path.c_str(), 1);
  // NOLINTEND(concurrency-mt-unsafe)
}

TEST_F(CommandCache, LeavesOutCommandsThatMayReadOurEnvironment) {
  project.commands({"cl.exe /external:env:FOLDERS /c a.c"});
  EXPECT_FALSE(isCached());
  EXPECT_FALSE(isCached());
}

} // namespace
} // namespace incmap::test
