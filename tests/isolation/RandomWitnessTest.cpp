// Latent chains in seeded random projects, against the real preprocessor.
#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <random>
#include <set>

namespace incmap::test {
namespace {

constexpr size_t headerCount = 4;
const Rows macros{"A", "B", "C"};

std::string tracedIncludeOf(const std::string& header) {
  return "__FILE__ __LINE__\n#include \"" + header + "\"\n";
}

/// a/a.cpp and some shared headers, full of conditions and definitions. The line before each
/// include prints the include's place, so that the preprocessor's output tells which were taken.
class RandomSources {
public:
  explicit RandomSources(unsigned seed) : random_(seed) {
    files["a/a.cpp"] = "#define OVER(x, y) ((x) > (y))\n#define CAT(x, y) x##y\n";
    for (unsigned blocks = 0; blocks < 2; ++blocks)
      files["a/a.cpp"] += block(0, 0);
    for (size_t index = 0; index < headerCount; ++index) {
      const std::string body = block(index + 1, 0);
      // GCC takes two files of the same text for one.
      files[fmt::format("s{}.h", index)] =
          fmt::format("// {}\n", index) +
          oneOf({body, "#pragma once\n" + body,
                 fmt::format("#ifndef S{0}_H\n#define S{0}_H\n{1}#endif\n", index, body)});
    }
  }

  Files files{{".incmap.yaml", configWith()}, {"b/b.cpp", ""}};

private:
  size_t pick(size_t choices) { return random_() % choices; }
  std::string oneOf(const Rows& choices) { return choices[pick(choices.size())]; }
  std::string number() { return oneOf({"0", "1", "2", "3", "-1", "2u"}); }

  std::string condition(unsigned depth) {
    const std::string macro = oneOf(macros);
    const std::string other = oneOf(macros);
    const std::string value = number();
    if (depth < 2 && pick(3) == 0) {
      const Rows parts{condition(depth + 1), oneOf({" && ", " || "}), condition(depth + 1)};
      return oneOf({"", "!"}) + "(" + join(parts, "") + ")";
    }
    const std::string comparison = oneOf({" > ", " < ", " == ", " != ", " >= "});
    return oneOf({macro, "!" + macro, "defined(" + macro + ")", "!defined " + macro,
                  macro + comparison + value, macro + " * 2 - " + other + comparison + value,
                  "OVER(" + macro + ", " + other + ")", "CAT(" + macro + ", ) & 1"});
  }

  /// Includes only the headers from `firstHeader` on, so that there is no cycle.
  std::string block(size_t firstHeader, unsigned depth) {
    std::string text;
    for (size_t lines = (depth == 0 ? 3 : 1) + pick(2); lines > 0; --lines) {
      const size_t kind = pick(depth < 2 ? 10 : 6);
      const std::string macro = oneOf(macros);
      if (kind == 0) {
        text += "#undef " + macro + "\n";
      } else if (kind == 1) {
        text += fmt::format("#undef {0}\n#define {0} {1}\n", macro,
                            oneOf({number(), oneOf(macros) + " + 1", "0 || " + oneOf(macros)}));
      } else if (kind < 4 && firstHeader < headerCount) {
        text +=
            tracedIncludeOf(fmt::format("s{}.h", firstHeader + pick(headerCount - firstHeader)));
      } else if (kind < 6) {
        const std::string header = fmt::format("b/{}.h", ++leaks_);
        files[header] = "";
        text += tracedIncludeOf(header);
      } else {
        text += oneOf({"#if " + condition(0), "#ifdef " + macro, "#ifndef " + macro}) + "\n";
        text += block(firstHeader, depth + 1);
        for (const std::string& branch : {"#elif " + condition(0), std::string("#else")})
          if (pick(3) == 0)
            text += branch + "\n" + block(firstHeader, depth + 1);
        text += "#endif\n";
      }
    }
    return text;
  }

  std::mt19937 random_;
  unsigned leaks_ = 0;
};

/// Every macro undefined, or with one of a few values.
Rows everyChoiceOfFlags() {
  Rows all{""};
  for (const std::string& macro : macros) {
    Rows longer = all;
    for (const std::string& flags : all)
      for (const char* value : {"0", "3", "-1"})
        longer.push_back(fmt::format("{} -D{}={}", flags, macro, value));
    all = std::move(longer);
  }
  return all;
}

Rows itemsOf(std::string_view list) {
  Rows items;
  for (const std::string_view item : split(between(list, "[", "]"), ','))
    if (!item.empty())
      items.emplace_back(item);
  return items;
}

/// The includes that any of the flags make GCC take, as "file line".
std::set<std::string> takenUnder(const Rows& choices, const Project& project) {
  std::string script = "set -e";
  for (const std::string& flags : choices)
    script += "; cpp -xc -nostdinc -w -P -I. " + flags + " a/a.cpp";
  project.shell("(" + script + ") > taken.txt");
  const std::string output = replaceAll(project.read("taken.txt"), "./", "");
  std::set<std::string> taken;
  for (const std::string_view line : split(output, '\n'))
    if (const std::optional<unsigned> number = parseNumber(line.substr(line.rfind(' ') + 1)))
      taken.insert(fmt::format("{} {}", between(line, "\"", "\""), *number + 1));
  return taken;
}

TEST(RandomWitness, CompilesItsChainAndNoPossibleChainIsDropped) {
  size_t withFlags = 0;
  size_t dropped = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const Project project(RandomSources(seed).files);
    project.commands({"g++ -I. -c b/b.cpp"});
    const Result latent = project.json("check");
    const Rows witnesses = latent.rows("violations", "witness");
    ASSERT_THAT(witnesses, Not(Contains("null"))) << latent;
    for (size_t index = 0; index < witnesses.size(); ++index) {
      // A witness has to overrule whatever else the command says.
      const std::string flags =
          (index % 2 == 0 ? "" : "-DA=2 -DB=0 -DC=-1 ") + join(itemsOf(witnesses[index]), " ");
      EXPECT_THAT(latent.rows(fmt::format("violations.{}.chain", index), "file line"),
                  testing::IsSubsetOf(takenUnder({flags}, project)))
          << flags;
      withFlags += witnesses[index] != "[]" ? 1U : 0U;
    }

    const Rows reported = latent.rows("violations", "file line");
    const std::set<std::string> possible = takenUnder(everyChoiceOfFlags(), project);
    for (const std::string& edge :
         project.json("graph a/a.cpp").rows("edges", "target file line")) {
      const std::string place = edge.substr(edge.find(' ') + 1);
      if (!edge.starts_with("b/") || llvm::is_contained(reported, place))
        continue;
      EXPECT_FALSE(possible.contains(place)) << place;
      ++dropped;
    }
  }
  EXPECT_GT(withFlags, 30U);
  EXPECT_GT(dropped, 15U);
}

} // namespace
} // namespace incmap::test
