#include "harness/MemoryTree.h"
#include "harness/Project.h"

#include "scan/preprocess/WatchedFileSystem.h"

namespace incmap::test {
namespace {

TEST(FileCache, MatchesPathsByTheBuildMachinesRules) {
  FileCache files(treeOf({{"sub/h.h", ""}, {"sub/H.h", ""}}), memoryRoot);
  EXPECT_EQ(files.probe("/project/SUB/h.h").kind, PathKind::Absent);
  EXPECT_EQ(files.probe("/project/SUB/h.h", PathRules::AnyCase).realPath, "/project/sub/h.h");
  EXPECT_EQ(files.probe("/project/Sub\\H.h", PathRules::AnyCase).kind, PathKind::Absent);
  EXPECT_EQ(files.probe("/project/Sub\\H.h", PathRules::Windows).realPath, "/project/sub/H.h");
}

TEST(FolderIndex, OffersOnlyTheFoldersThatHoldTheFirstSegment) {
  FileCache files(treeOf({{"x/a.h", ""}, {"x/sub/b.h", ""}, {"y/a.h", ""}}), memoryRoot);
  const PathEntry& x = files.probe("/project/x");
  const PathEntry& y = files.probe("/project/y");
  FolderIndex& index = files.folders();
  ASSERT_TRUE(index.add(x) && index.add(y));
  EXPECT_THAT(index.mayHold("a.h", 2), testing::Optional(UnorderedElementsAre(&x, &y)));
  EXPECT_THAT(index.mayHold("sub/b.h", 2), testing::Optional(ElementsAre(&x)));
  EXPECT_THAT(index.mayHold("b.h", 2), testing::Optional(IsEmpty()));
  EXPECT_FALSE(index.mayHold("../y/a.h", 2));
  EXPECT_FALSE(index.mayHold("a.h", 1));
  EXPECT_TRUE(index.mayHave(x, "sub"));
  EXPECT_FALSE(index.mayHave(y, "sub"));
}

TEST(FileCache, GivesOnlyTheBytesThatItHashed) {
  const Project project({{"hashed.h", "#define A\n"}, {"lexed.h", "#define A\n"}});
  FileCache files(SourceTree::onDisk(), project.root);
  SourceFile& hashed = *files.probe(project.root + "/hashed.h").file;
  files.hash(hashed);
  files.lexed(*files.probe(project.root + "/lexed.h").file);
  project.write("hashed.h", "#define B\n");
  project.write("lexed.h", "#define B\n");

  EXPECT_THAT(files.lexed(hashed).refusal, HasSubstr("changed while"));
  WatchedFileSystem forClang(files, {.directory = &files.probe(project.root)});
  EXPECT_FALSE(forClang.openFileForRead("lexed.h"));
  EXPECT_THAT(forClang.refusals, ElementsAre(testing::Field(&Remark::file, "lexed.h")));
}

} // namespace
} // namespace incmap::test
