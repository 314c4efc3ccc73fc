#include "support/files/Checkout.h"
#include "harness/MemoryTree.h"

namespace incmap::test {
namespace {

TEST(Checkout, ExcusesWhatAPlainCloneLacks) {
  const SourceTree tree =
      treeOf({{".gitmodules",
               "[submodule \"a\"]\r\n\tpath = vendor/a\r\n[submodule \"b\"]\npath=vendor/b\n"},
              {"vendor/b/b.h", ""},
              {".gitignore", "# *.c\n/build/\n*.pb.h\n!keep.pb.h\ndocs/*.h\n"},
              {"src/.gitignore", "version.h\n"},
              {"src/config.h.in", ""},
              {"secret/s.h", ""}},
             {"secret"});
  const Checkout checkout(memoryRoot, tree);
  const auto why = [&](const std::string& path) -> std::optional<Absence::Kind> {
    const std::optional<Absence> absence = checkout.whyAbsent(memoryRoot + "/" + path);
    return absence ? std::optional(absence->kind) : std::nullopt;
  };
  EXPECT_EQ(why("vendor/a/a.h"), Absence::Kind::Submodule);
  EXPECT_EQ(why("src/config.h"), Absence::Kind::Template);
  EXPECT_EQ(why("secret/s.h"), Absence::Kind::Unreadable);
  for (const char* path : {"build/gen/x.h", "src/x.pb.h", "docs/x.h", "src/deep/version.h"})
    EXPECT_EQ(why(path), Absence::Kind::Ignored) << path;
  for (const char* path : {"vendor/b/gone.h", "src/gone.c", "src/build/x.h", "src/keep.pb.h",
                           "docs/deep/x.h", "version.h", "vendor/b/b.h"})
    EXPECT_EQ(why(path), std::nullopt) << path;
}

} // namespace
} // namespace incmap::test
