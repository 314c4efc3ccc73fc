#include "harness/MemoryTree.h"
#include "harness/Project.h"

#include "support/Error.h"

#include <llvm/Support/JSON.h>

namespace incmap::test {
namespace {

using namespace std::string_literals;

auto throwsAbout(const std::string& words) {
  return testing::ThrowsMessage<InputError>(HasSubstr(words));
}

TEST(SourceTree, AbsentAndUnreadableAreDifferentAnswers) {
  const SourceTree tree = treeOf({{"open/a.h", ""}, {"locked/b.h", ""}}, {"locked"});
  EXPECT_EQ(tree.kindOf("open/a.h"), PathKind::File);
  EXPECT_EQ(tree.kindOf("open/b.h"), PathKind::Absent);
  EXPECT_EQ(tree.kindOf("locked/b.h"), PathKind::Unreadable);
  EXPECT_FALSE(tree.listFolder("absent").error);
  EXPECT_EQ(tree.listFolder("locked").error, std::errc::permission_denied);
  EXPECT_THAT([&] { tree.readText("locked/b.h", 10); }, throwsAbout("Permission denied"));
}

TEST(SourceTree, AListingNamesTheFoldersThatItCouldNotEnter) {
  const SourceTree tree = treeOf(
      {{"b.cpp", ""}, {"a/x.h", ""}, {"a/locked/y.h", ""}, {".git/z.h", ""}, {"notes.txt", ""}},
      {"a/locked"});
  const TreeListing listing = tree.listSources(memoryRoot);
  EXPECT_THAT(listing.files, ElementsAre("a/x.h", "b.cpp"));
  ASSERT_THAT(listing.unreadable, SizeIs(1));
  EXPECT_EQ(listing.unreadable.front().path, "a/locked");
}

TEST(SourceTree, AFolderMayHoldSourcesIfItHasOneOrCannotBeRead) {
  const SourceTree tree = treeOf({{"deep/er/x.h", ""},
                                  {"none/notes.txt", ""},
                                  {"none/.hidden/x.h", ""},
                                  {"none/CMakeFiles/x.c", ""},
                                  {"shut/locked/notes.txt", ""}},
                                 {"shut/locked"});
  EXPECT_TRUE(tree.mayHoldSources("deep"));
  EXPECT_FALSE(tree.mayHoldSources("none"));
  EXPECT_TRUE(tree.mayHoldSources("shut"));
}

TEST(SourceTree, RefusesFoldersAndFilesOverTheLimit) {
  const SourceTree tree = treeOf({{"a/x.h", "12345"}});
  EXPECT_EQ(tree.readBytes("a/x.h", 5).view(), "12345");
  EXPECT_THAT([&] { tree.readBytes("a/x.h", 4); }, throwsAbout("over the limit"));
  EXPECT_THAT([&] { tree.readBytes("a", 5); }, throwsAbout("a folder"));
}

TEST(SourceTree, OnDiskTellsLinksPipesAndLoopsApart) {
  const Project project(Files{{"real/a.h", ""}});
  project.shell("ln -s real link && ln -s loop loop && mkfifo pipe");
  const SourceTree tree = SourceTree::onDisk(project.root);
  EXPECT_EQ(tree.kindOf("loop"), PathKind::Loop);
  EXPECT_EQ(tree.kindOf("pipe"), PathKind::Special);
  EXPECT_EQ(tree.resolvedPath("link/a.h"), project.root + "/real/a.h");
  EXPECT_THAT(tree.listTree(project.root).files, ElementsAre("real/a.h"));
  EXPECT_THAT(tree.listTree(project.root, {}, {.count = 4}).symlinks, ElementsAre("link", "loop"));
}

TEST(SourceTree, AWholeCheckRunsInMemory) {
  const SourceTree tree =
      treeOf({{"a.cpp", "#include \"b.h\"\n"},
              {"b.h", ""},
              {"a_8cpp__incl.map",
               R"(<map id="a.cpp"><area id="node1"/><area id="node2" href="$c_8h.html"/></map>)"}});
  const Result result = runIncmap("check --docs a_8cpp__incl.map --format json", tree);
  EXPECT_THAT(result.rows("graphs", "file verdict"), ElementsAre("a.cpp stale"));
}

std::string decoded(const std::string& bytes) {
  return decodeText(FileContent(bytes), "file").str();
}

TEST(Encoding, AByteOrderMarkSaysWhatTheBytesAre) {
  EXPECT_EQ(decoded("\xEF\xBB\xBFx\xC3\xA9"), "x\xC3\xA9");
  EXPECT_EQ(decoded("\xFF\xFEx\0\xE9\0"s), "x\xC3\xA9");
  EXPECT_EQ(decoded("\xFE\xFF\0x\0\xE9"s), "x\xC3\xA9");
}

TEST(Encoding, OtherBytesStayAsTheyAre) {
  EXPECT_EQ(decoded("caf\xC3\xA9.h # caf\xE9"), "caf\xC3\xA9.h # caf\xE9");
}

TEST(Encoding, Utf16WithoutItsMarkOrItsLastByteIsRefused) {
  EXPECT_THAT([] { decoded("x\0y\0"s); }, throwsAbout("save it as UTF-8"));
  EXPECT_THAT([] { decoded("\xFF\xFEx\0y"s); }, throwsAbout("damaged UTF-16"));
}

TEST(Encoding, AnyBytesPassThroughAUtf8Parser) {
  for (const std::string bytes :
       {"", "\xC3\xA9\xE9", "\x80\xFF\xF4\x8F", "\xF4\x8F\xBF\xBDx\xC3"}) {
    EXPECT_TRUE(llvm::json::isUTF8(escapeBytes(bytes)));
    EXPECT_EQ(restoreBytes(escapeBytes(bytes)), bytes);
  }
}

TEST(SourceTree, ListsATreeInTheOrderOfWholePaths) {
  const Rows paths{"a-b/x.h", "a.h", "a/b-c/x.h", "a/b/x.h", "a/x.h", "b.h"};
  Files files;
  for (const std::string& path : paths)
    files[path] = "";
  EXPECT_EQ(treeOf(files).listTree(memoryRoot).files, paths);
}

} // namespace
} // namespace incmap::test
