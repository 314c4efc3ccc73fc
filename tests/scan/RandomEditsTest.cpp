// A check with the cache against one without, after each of many seeded random edits.
#include "harness/Project.h"

#include <fmt/format.h>

#include <random>
#include <set>

namespace incmap::test {
namespace {

class RandomEditor {
public:
  explicit RandomEditor(const Project& project) : project_(project) {}

  std::string anyHeader() { return fmt::format("{}/{}.h", pick({"a", "b", "s"}), below(4)); }

  std::string anyText() {
    std::string text = "#pragma once\n";
    for (unsigned lines = below(4); lines > 0; --lines) {
      const std::string include = below(2) == 0 ? fmt::format("#include <{}>\n", anyHeader())
                                                : fmt::format("#include \"{}.h\"\n", below(4));
      text += pick({include, include, "#ifdef X\n" + include + "#endif\n", "#define X\n",
                    "#undef X\n", "\n"});
    }
    return text;
  }

  void writeCommands() {
    Rows lines;
    for (const char* source : {"a/a.c", "b/b.c", "s/s.c"})
      if (lines.empty() || below(4) != 0)
        lines.push_back(fmt::format("gcc -I. -I{} {} @flags -c {}", pick({"a", "s"}),
                                    pick({"-DX", "-DY"}), source));
    project_.commands(lines);
  }

  void edit() {
    const unsigned kind = below(10);
    if (kind == 0)
      writeCommands();
    else if (kind == 1)
      project_.write("flags", pick({"", "-UX", "-Ib"}));
    else if (kind == 2)
      project_.shell("rm -f " + anyHeader());
    else
      project_.write(kind < 6 ? pick({"a/a.c", "b/b.c", "s/s.c"}) : anyHeader(), anyText());
  }

private:
  unsigned below(size_t count) { return static_cast<unsigned>(random_() % count); }
  std::string pick(const Rows& choices) { return choices[below(choices.size())]; }

  const Project& project_;
  std::mt19937 random_{17}; // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
};

TEST(RandomEdits, AreNeverHiddenByTheCache) {
  const Project project({{".incmap.yaml", "components: { a: { files: [a] }, b: { files: [b] } }\n"
                                          "latent: warning\nrules: [{ independent: [a, b] }]\n"},
                         {"flags", ""},
                         {"a/a.c", ""},
                         {"b/b.c", ""},
                         {"s/s.c", ""}});
  RandomEditor editor(project);
  editor.writeCommands();
  for (int count = 0; count < 20; ++count)
    project.write(editor.anyHeader(), editor.anyText());

  std::set<std::string> reports;
  for (int round = 0; round < 80; ++round) {
    editor.edit();
    const Result warm = project.json("check -j 2");
    ASSERT_EQ(warm.out, project.json("check -j 1 --no-cache").out) << round;
    reports.insert(warm.out);
  }
  EXPECT_GT(reports.size(), 20U); // Else the edits would show little.
}

} // namespace
} // namespace incmap::test
