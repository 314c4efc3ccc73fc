// `incmap cost`, in memory and against the files that real compilers list under -M.
#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include "support/Path.h"
#include "support/Text.h"

#include <filesystem>
#include <random>
#include <set>
#include <sstream>

namespace incmap::test {
namespace {

/// The text, filled up to that size with blanks.
std::string sized(const std::string& text, size_t bytes) {
  return text + std::string(bytes - text.size(), ' ');
}

/// Only the unit with WIDE has a second way to big.h.
MemoryProject weighed() {
  return {{{"big.h", sized("#pragma once\n#include <lib.h>\n", 1000)},
           {"/sdk/lib.h", sized("#include <part.h>\n", 10000)},
           {"/sdk/part.h", sized("", 20000)},
           {"hub.h", sized("#ifdef WIDE\n#include \"big.h\"\n#endif\n", 100)},
           {"idle.h", ""},
           {"m.cpp", sized("#include \"big.h\"\n#include \"hub.h\"\n", 50)},
           {"other.cpp", sized("", 7)}},
          {"clang++ -isystem /sdk -c m.cpp", "clang++ -isystem /sdk -DWIDE -c m.cpp",
           "clang++ -c other.cpp"}};
}

TEST(Cost, WeighsEachUnitByItself) {
  const Result result = weighed().json("cost");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_EQ(result.value("bytes"), "62307");
  EXPECT_EQ(result.value("units"), "3");
  EXPECT_THAT(result.rows("headers", "file units bytes"),
              ElementsAre("big.h 2 62000", "hub.h 2 200"));
  EXPECT_THAT(result.rows("includes", "file line target bytes"),
              ElementsAre("big.h 2 /sdk/lib.h 60000", "m.cpp 1 big.h 31000", "m.cpp 2 hub.h 200",
                          "hub.h 2 big.h 0"));
  EXPECT_THAT(weighed().run("cost").out,
              AllOf(HasSubstr("60.0 kB  96.3%      2  big.h:2 <lib.h>"),
                    HasSubstr("3 units is 62.3 kB. Bytes are not seconds")));
}

TEST(Cost, SaysWhatIsCompiledAgain) {
  EXPECT_THAT(weighed().json("cost big.h hub.h idle.h other.cpp").rows("headers", "file sources"),
              ElementsAre("big.h [m.cpp]", "hub.h [m.cpp]", "idle.h []", "other.cpp [other.cpp]"));
  EXPECT_THAT(weighed().run("cost hub.h idle.h").out,
              AllOf(HasSubstr("hub.h: a change to it compiles 2 of 3 units again\n  m.cpp\n"),
                    HasSubstr("idle.h: no given build reads it")));
  EXPECT_TRUE(refused(weighed().run("cost hob.h"), {"hub.h"}));
}

TEST(Cost, IsIncompleteWithoutAUnit) {
  MemoryProject project = weighed();
  project.files.erase("other.cpp");
  const Result result = project.json("cost");
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.value("units"), "2");
}

/// With cycles, repeats, conditions and system headers. No header tests another's macro, since
/// savings are read off the graph without evaluating conditions again.
Files randomIncludes(std::mt19937& random) {
  constexpr unsigned headers = 6;
  Files files{{"../sdk/one.h", "#pragma once\n#include <two.h>\nint one;\n"},
              {"../sdk/two.h", "#pragma once\n#include <iso646.h>\nint two;\n"}};
  for (unsigned index = 0; index < headers + 2; ++index) {
    const bool isHeader = index < headers;
    std::string text = isHeader ? "#pragma once\n" : "";
    for (auto left = (random() % 3) + (isHeader ? 0 : 2); left > 0; --left) {
      const auto target = random() % (headers + 2);
      const std::string line =
          target < headers ? fmt::format("#include \"h{}.h\"\n", target)
                           : fmt::format("#include <{}.h>\n", target == headers ? "one" : "two");
      text += random() % 4 == 0 ? "#ifdef EXTRA\n" + line + "#endif\n" : line;
    }
    files[isHeader ? fmt::format("h{}.h", index) : fmt::format("s{}.c", index - headers)] =
        fmt::format("{}// {} {}\n", text, index, std::string(random() % 500, 'x'));
  }
  return files;
}

const Rows weighedCommands{"gcc -isystem ../sdk -c s0.c", "gcc -isystem ../sdk -DEXTRA -c s0.c",
                           "gcc -isystem ../sdk -ffreestanding -include h0.h -c s1.c"};

/// What -M lists once the `lines` are blanked out, which leaves each file its size.
uint64_t inputWithout(const Project& project, const Files& files,
                      const std::set<std::string>& lines, const std::string& forced = "") {
  for (const auto& [path, text] : files) {
    Rows kept;
    for (const std::string_view line : split(text, '\n'))
      kept.push_back(lines.contains(fmt::format("{} {}", path, kept.size() + 1))
                         ? std::string(line.size(), ' ')
                         : std::string(line));
    project.write(path, join(kept, "\n"));
  }
  uint64_t bytes = 0;
  for (const std::string& command : weighedCommands) {
    project.shell(replaceAll(replaceAll(command, " -c ", " -M -MT '' -MF ../listed "),
                             "-include " + forced + " ", ""));
    std::istringstream words(project.read("../listed"));
    std::set<std::filesystem::path> listed;
    for (std::string word; words >> word;)
      if (word.size() > 1)
        listed.insert(std::filesystem::canonical(joinPath(project.root, word)));
    for (const std::filesystem::path& file : listed)
      bytes += std::filesystem::file_size(file);
  }
  return bytes;
}

TEST(CostRandom, IsWhatTheCompilerListsLessOnceTheLineIsGone) {
  size_t savings = 0;
  size_t zeros = 0;
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed);
    const Files files = randomIncludes(random);
    const Project project(files);
    project.commands(weighedCommands);
    const Result result = project.json("cost");
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, fmt::join(files, "\n")));
    const uint64_t whole = inputWithout(project, files, {});
    EXPECT_EQ(result.value("bytes"), std::to_string(whole));

    std::map<std::string, std::set<std::string>> linesTo;
    const Rows lines = result.rows("includes", "file line");
    for (size_t index = 0; index < lines.size(); ++index) {
      const uint64_t saved = whole - inputWithout(project, files, {lines[index]});
      EXPECT_EQ(result.rows("includes", "bytes")[index], std::to_string(saved)) << lines[index];
      linesTo[result.rows("includes", "target")[index]].insert(lines[index]);
      ++(saved > 0 ? savings : zeros);
    }
    for (const std::string& header : result.rows("headers", "file"))
      EXPECT_THAT(
          result.rows("headers", "file bytes"),
          Contains(fmt::format("{} {}", header,
                               whole - inputWithout(project, files, linesTo[header], header))));
  }
  EXPECT_GT(savings, 10U);
  EXPECT_GT(zeros, 5U);
}

} // namespace
} // namespace incmap::test
