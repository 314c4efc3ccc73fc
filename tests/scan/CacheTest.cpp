#include "harness/Project.h"

#include <array>

namespace incmap::test {
namespace {

/// To this clock, every file is old enough to have a stamp.
std::time_t anHourAhead(std::time_t* /*unused*/) {
  return std::time(nullptr) + 3600;
}

class Cache : public testing::Test {
protected:
  Cache() {
    project.commands({"g++ -Inew -Iinc -isystem ../system -c a.cpp", "g++ -c b.cpp"});
    EXPECT_THAT(scan(), HasSubstr("0 cached"));
  }

  /// Returns how the units were done. Fails the test unless a scan without the cache agrees.
  std::string scan(const std::string& arguments = "") const {
    const Result result = project.json("graph --stats " + arguments);
    EXPECT_EQ(result.out, project.json("graph --no-cache " + arguments).out);
    return result.err;
  }

  Project project{{{"a.cpp", "#include <h.h>\n#include <s.h>\n#if __has_include(<opt.h>) || S || "
                             "F\n#include <x.h>\n#endif\n"},
                   {"b.cpp", ""},
                   {"inc/h.h", "#include <x.h>\n"},
                   {"inc/x.h", ""},
                   {"inc/y.h", ""},
                   {"../system/s.h", "#define S 0\n"}}};
};

TEST_F(Cache, IgnoresFileTimes) {
  project.shell("find . ../system -exec touch -d 2001-01-01 {} +");
  EXPECT_THAT(scan(), HasSubstr("2 cached"));
}

TEST_F(Cache, NoticesAnEditThatKeepsSizeAndTime) {
  project.shell("cp -p inc/h.h old && sed -i s/x.h/y.h/ inc/h.h && touch -r old inc/h.h");
  EXPECT_THAT(scan(), HasSubstr("1 cached, 1 replayed"));
  EXPECT_THAT(scan(), HasSubstr("2 cached"));
}

TEST_F(Cache, NoticesAnEditThatKeepsSizeAndTimeAfterTheStampsHaveSettled) {
  project.clock = anHourAhead;
  EXPECT_THAT(scan(), HasSubstr("2 cached"));
  project.shell("cp -p inc/h.h old && echo '#include <y.h>' > inc/h.h && touch -r old inc/h.h");
  EXPECT_THAT(scan(), HasSubstr("1 cached, 1 replayed"));
}

TEST_F(Cache, AHeaderThatComesOrGoesCostsTheUnitsThatNameIt) {
  project.shell("mkdir new");
  scan();
  for (const char* change :
       {"touch new/x.h", "touch new/h.h", "touch inc/opt.h", "rm inc/opt.h", "rm new/h.h",
        "ln -sf ../inc/y.h new/x.h", "ln -sf ../inc/x.h new/x.h"}) {
    project.shell(change);
    EXPECT_THAT(scan(), HasSubstr("1 cached")) << change;
  }
  project.shell("touch new/unnamed.h inc/unnamed.h");
  EXPECT_THAT(scan(), HasSubstr("2 cached"));
}

TEST_F(Cache, NoticesANewSearchFolderAndAnEditedSystemHeader) {
  for (const char* change : {"mkdir new && touch new/x.h", "echo '#define S 1' > ../system/s.h"}) {
    project.shell(change);
    EXPECT_THAT(scan(), HasSubstr("0 cached")) << change;
  }
}

TEST_F(Cache, RemembersUncompiledFilesAndReadsNoIgnoredOne) {
  project.write(".incmap.yaml", "ignore: [vendor]\ncomponents: { a: { files: [inc] }, b: { files: "
                                "[b] } }\nrules: [{ independent: [a, b], unbuilt: error }]\n");
  project.write("b/b.h", "");
  project.write("vendor/v.h", "");
  const auto check = [&] { return project.run("check --stats"); };
  EXPECT_THAT(check().err, HasSubstr("files: 6 searched for includes"));
  EXPECT_THAT(check().err, HasSubstr("6 searched for includes, 0 of them anew"));
  project.write("inc/y.h", "#include \"../b/b.h\"\n");
  const Result edited = check();
  EXPECT_THAT(edited.err, HasSubstr("1 of them anew"));
  EXPECT_EQ(edited.status, 1);
}

TEST_F(Cache, NoticesANewFileInAFolderThatKeepsItsTime) {
  project.write(".incmap.yaml", "components: { a: { files: [inc] }, b: { files: [b] } }\n"
                                "rules: [{ independent: [a, b], unbuilt: error }]\n");
  project.write("b/deep/b.h", "");
  project.clock = anHourAhead;
  EXPECT_EQ(project.run("check").status, 0);
  project.shell("touch -r b/deep ../time && echo '#include <x.h>' > b/deep/new.h && "
                "touch -r ../time b/deep");
  EXPECT_THAT(project.run("check").out, HasSubstr("b/deep/new.h:1"));
}

TEST_F(Cache, NoticesAHeaderThatAppearsInAnotherLetterCase) {
  project.commands({"g++.exe -Iinc -c a.cpp"});
  scan();
  EXPECT_THAT(scan(), HasSubstr("1 cached"));
  project.write("inc/S.H", "#define S 1\n");
  EXPECT_THAT(scan(), HasSubstr("0 cached"));
}

/// Maps h.h to the header in inc/, in the first bucket. Any other bucket is empty.
std::string headerMap(const std::string& header, uint32_t buckets) {
  const std::array<uint32_t, 12> words{0x686D6170, 1, 48, 1, buckets, 8, 1, 5, 10};
  return std::string(reinterpret_cast<const char*>(words.data()), sizeof words) +
         std::string("\0h.h\0inc/\0", 10) + header + '\0';
}

TEST_F(Cache, NoticesAnEditedHeaderMap) {
  project.commands({"clang++ -Ip.hmap -I. -c a.cpp"});
  project.write("a.cpp", "#include <h.h>\n");
  for (const std::string header : {"x.h", "y.h"}) {
    project.write("p.hmap", headerMap(header, 2));
    EXPECT_THAT(project.json("graph").rows("edges", "file target"),
                Contains("a.cpp inc/" + header));
  }
  project.write("p.hmap", headerMap("x.h", 1));
  EXPECT_THAT(project.run("graph").err, HasSubstr("header map is damaged"));
}

TEST_F(Cache, NoticesChangedFlags) {
  EXPECT_THAT(scan("--add-flag=-DF"), HasSubstr("0 cached"));
  project.commands({"g++ -Inew -Iinc -isystem ../system -c a.cpp", "g++ -DF -c b.cpp"});
  EXPECT_THAT(scan(), HasSubstr("1 cached"));
}

TEST_F(Cache, DamageOrAnotherProgramsSealCostsOnlyTime) {
  for (const char* damage : {"truncate -s 300", "truncate -s 0", "sed -i s/x.h/y.h/",
                             "sed -i '1s/cache ..../cache 0000/'"}) {
    project.shell(std::string(damage) + " ../cache/llvmcache-*");
    EXPECT_THAT(scan(), HasSubstr("0 cached")) << damage;
  }
}

TEST_F(Cache, StaysWithinItsBound) {
  project.shell(
      "head -c 1 /dev/zero > ../cache/mine && truncate -s 300M ../cache/llvmcache-incmap-old && "
      "touch -d yesterday ../cache/llvmcache-incmap-old");
  scan("--add-flag=-DF");
  project.shell("test ! -e ../cache/llvmcache-incmap-old && test -e ../cache/mine");
  EXPECT_THAT(scan("--add-flag=-DF"), HasSubstr("2 cached"));
}

TEST_F(Cache, AnUnwritableFolderIsOnlyAWarning) {
  const Result result = project.run("graph --cache-dir b.cpp/cache");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("--cache-dir"));
}

} // namespace
} // namespace incmap::test
