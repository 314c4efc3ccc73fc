// Random includes removed from seeded random projects, against the real compiler's assembly.
#include "harness/Project.h"

#include "support/Text.h"

#include <random>
#include <regex>
#include <set>

namespace incmap::test {
namespace {

/// `$` is one of a few numbers, so that snippets meet. `@` is a number that nothing else has.
struct Snippet {
  std::string provides; // A file provides it only if none did before, unless it ends in `*`.
  std::string needs;    // Separated by spaces.
  std::string text;
};

const std::vector<Snippet> declarations{
    {"named$*", "", "struct S$;"},
    {"base$", "", "struct A$ { int a; }; struct B$ { int b; };"},
    {"whole$", "base$", "struct S$ : A$, B$ { int x; ~S$(); };"},
    {"long$*", "", "int over$(long);"},
    {"int$*", "", "int over$(int);"},
    {"macro$*", "", "#undef M$\n#define M$ @"},
    {"*", "", "#undef M$"},
    {"template$", "", "template <class T> struct T$ { enum { v = 1 }; };"},
    {"special$", "template$", "template <> struct T$<int> { enum { v = 2 }; };"},
    {"late$*", "", "int late$(int);"},
    {"body$", "", "inline int late$(int i) { return i + @; }"},
    {"default$", "late$", "int late$(int = @);"},
    {"weak$*", "", "int over$(long) __attribute__((weak));"},
    {"space$", "", "namespace n$ { struct K {}; int over$(char); }"},
    {"using$*", "space$", "using namespace n$;"},
    {"generic$", "",
     "template <class T> int pick$(T) { return 1; }\ntemplate <class T> int call$(T t) { return "
     "pick$(t); }"},
    {"adl$", "space$", "namespace n$ { int pick$(K); }"},
    {"alias$*", "", "typedef short I$;"},
    {"*", "", "#pragma pack(1)"},
    {"*", "", "#pragma pack()"},
    {"record$", "", "struct R$ { char c; long l; };"},
    {"*", "", "__attribute__((optimize(\"O0\"))) int tuned$(int);"},
    {"*", "", "#pragma GCC optimize(\"O2\")"},
    {"*", "long$", "#define CALL@ over$(@)"},
    {"rare$*", "", "#ifdef RARE\nextern int rare$;\n#endif"},
    {"enrols$", "", "int enrol(int); static int enrolled$ = enrol($);"},
};

/// Each is the body of a function.
const std::vector<Snippet> uses{
    {"", "named$", "extern S$* s@; return s@ != nullptr;"},
    {"", "named$ whole$", "extern S$* s@; return s@->x;"},
    {"", "named$ whole$", "extern S$* s@; delete s@; return 0;"},
    {"", "named$ base$", "extern S$* s@; return ((B$*)s@)->b;"},
    {"", "long$", "return over$(1);"},
    {"", "long$ int$", "return over$(1);"},
    {"", "int$", "return over$('c');"},
    {"", "", "\n#ifdef M$\nreturn M$;\n#else\nreturn 0;\n#endif\n"},
    {"", "", "\n#if M$ > 20\nreturn 1;\n#else\nreturn 0;\n#endif\n"},
    {"", "template$", "return T$<int>::v;"},
    {"", "template$", "return T$<char>::v;"},
    {"", "late$", "return late$(1);"},
    {"", "default$", "return late$();"},
    {"", "generic$ space$", "return call$(n$::K());"},
    {"", "alias$", "return sizeof(I$);"},
    {"", "record$", "return sizeof(R$);"},
    {"", "long$", "\n#ifdef EXTRA\nreturn over$(2);\n#else\nreturn __LINE__ > 0;\n#endif\n"},
    {"", "rare$", "\n#ifdef RARE\nreturn rare$;\n#endif\nreturn 0;"},
    {"", "record$", "\n#ifdef RARE\nreturn sizeof(R$);\n#endif\nreturn 0;"},
};

const Rows sources{"a.cpp", "b.cpp"};
const Rows commands{"g++ -w -O1 -S -o 0.s a.cpp", "g++ -w -O1 -S -DEXTRA -o 1.s b.cpp",
                    "g++ -w -O1 -S -o 2.s b.cpp"};

class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {
    for (size_t header = 0; header < headers; ++header)
      write(fmt::format("h{}.h", header));
    for (const std::string& source : sources)
      write(source);
  }

  size_t below(size_t limit) { return random_() % limit; }

  Files files;
  std::vector<std::pair<std::string, size_t>> includes; // With their lines.

private:
  static constexpr size_t headers = 6;

  struct Offer {
    std::set<std::string> things;
    std::set<std::string> functions;
  };

  std::string instance(const std::string& text, size_t family) const {
    return replaceAll(replaceAll(text, "$", std::to_string(family)), "@", std::to_string(unique_));
  }

  bool fits(const Snippet& snippet, size_t family, const Offer& offer) const {
    return std::ranges::all_of(split(snippet.needs, ' '), [&](std::string_view need) {
      return need.empty() || offer.things.contains(instance(std::string(need), family));
    });
  }

  void include(const std::string& path, Offer& offer) {
    const size_t header = below(std::min(offers_.size(), headers));
    const bool isConditional = below(8) == 0;
    std::string& text = files[path];
    text += isConditional ? "#ifdef EXTRA\n" : "";
    includes.emplace_back(path, std::ranges::count(text, '\n') + 1);
    text += fmt::format("#include \"h{}.h\"\n{}", header, isConditional ? "#endif\n" : "");
    if (isConditional)
      return;
    offer.things.insert(offers_[header].things.begin(), offers_[header].things.end());
    offer.functions.insert(offers_[header].functions.begin(), offers_[header].functions.end());
  }

  void write(const std::string& path) {
    const bool isHeader = path.ends_with(".h");
    std::string& text = files[path];
    text = isHeader ? "#pragma once\n" : "";
    Offer offer;
    for (size_t left = offers_.empty() ? 0 : below(3) + (isHeader ? 0 : 1); left > 0; --left)
      include(path, offer);
    for (size_t step = 0; step < 9; ++step) {
      ++unique_;
      const size_t family = below(2);
      const bool declares = isHeader && below(4) != 0;
      const Snippet& snippet =
          declares ? declarations[below(declarations.size())] : uses[below(uses.size())];
      const std::string thing = instance(snippet.provides, family);
      if (!offers_.empty() && below(25) == 0)
        include(path, offer);
      if (!fits(snippet, family, offer) ||
          (declares && !thing.ends_with('*') && !defined_.insert(thing).second))
        continue;
      if (declares) {
        offer.things.insert(replaceAll(thing, "*", ""));
        text += instance(snippet.text, family) + "\n";
      } else {
        offer.functions.insert(instance("use@", family));
        text += instance((isHeader ? "inline" : "") + (" int use@() { " + snippet.text) + " }\n",
                         family);
      }
    }
    for (const std::string& function : offer.functions)
      if (!isHeader && below(4) == 0)
        text += fmt::format("int call_{0}() {{ return {0}(); }}\n", function);
    if (!isHeader)
      text += "int tuned0(int i) { return i * 4; }\n";
    offers_.push_back(std::move(offer));
  }

  std::mt19937 random_;
  size_t unique_ = 10;
  std::vector<Offer> offers_;
  std::set<std::string> defined_;
};

/// Each symbol with its instructions or data, in any order. Empty if a unit does not compile.
std::multiset<std::string> generatedCode(const Project& project) {
  project.shell("rm -f *.s; " + join(commands, "; ") + "; true");
  static const std::regex numbered(R"((\.L[A-Z]*|\.LLSDA[A-Z]*)\d+|(_GLOBAL__sub_I_)\S+)");
  static const std::regex layout(
      R"(\s*\.(file|text|section|data|bss|align|p2align|size|type|ident|cfi).*)");
  std::multiset<std::string> code;
  for (size_t unit = 0; unit < commands.size(); ++unit) {
    const std::string assembly = fmt::format("{}.s", unit);
    if (!project.exists(assembly))
      return {};
    std::string symbol = assembly;
    const std::string text = std::regex_replace(project.read(assembly), numbered, "$1$2");
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with("\t.weak") || line.starts_with("\t.globl") ||
          line.starts_with("\t.local") || line.starts_with("\t.comm"))
        code.insert(assembly + std::string(line));
      else if (!line.empty() && line.front() != '\t' && line.front() != '.')
        code.insert(std::exchange(symbol, assembly + std::string(line)));
      else if (!line.empty() && !line.starts_with(".L") &&
               !std::regex_match(line.begin(), line.end(), layout))
        symbol += line;
    }
    code.insert(symbol);
  }
  return code;
}

/// Which of these compile: each header alone, and each source in a configuration that is not given.
Rows othersThatCompile(const Project& project) {
  project.shell(
      "for each in h*.h '-DRARE a.cpp' '-DRARE b.cpp' '-DEXTRA a.cpp'; do "
      "if g++ -w -fsyntax-only -xc++ $each 2>/dev/null; then echo $each; fi; done >../others");
  const std::string list = project.read("../others");
  const std::vector<std::string_view> lines = split(list, '\n');
  return {lines.begin(), lines.end()};
}

void blankLine(const Project& project, const std::string& path, size_t line) {
  const std::string text = project.read(path);
  std::vector<std::string_view> lines = split(text, '\n');
  lines[line - 1] = "";
  project.write(path, join(lines, "\n"));
}

TEST(CutRandom, NeverCallsSafeWhatChangesTheCode) {
  const char* wanted = std::getenv("INCMAP_CUT_SEEDS"); // NOLINT(concurrency-mt-unsafe)
  const unsigned seeds = parseNumber(wanted != nullptr ? wanted : "").value_or(40);
  std::map<std::string, size_t> seen;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Generator generator(seed);
    const Project project(generator.files);
    project.commands(commands);
    const std::multiset<std::string> original = generatedCode(project);
    if (original.empty())
      continue;
    std::string operands;
    for (size_t left = 1 + generator.below(3) / 2; left > 0; --left) {
      const auto& [path, line] = generator.includes[generator.below(generator.includes.size())];
      operands += fmt::format(" {}:{}", path, line);
      blankLine(project, path, line);
    }
    const std::multiset<std::string> removed = generatedCode(project);
    for (const auto& [path, text] : generator.files)
      project.write(path, text);

    const Result result = project.json("cut --patch cut.patch" + operands);
    SCOPED_TRACE(fmt::format("seed {},{}:\n{}", seed, operands, fmt::join(generator.files, "\n")));
    ASSERT_NE(result.status, 2) << result;
    const std::string truth = removed == original ? "same" : removed.empty() ? "fails" : "changes";
    if (result.status == 0) {
      EXPECT_EQ(truth, "same") << result;
    }
    if (result.status != 3)
      ++seen[truth + (result.status == 0 ? " and safe" : "")];
    for (const std::string& verdict : result.rows("removals", "verdict"))
      ++seen[verdict];
    const Result last = seed % 4 == 0 ? project.json("cut --patch cut.patch .") : result;
    if (const std::string patch = project.read("cut.patch"); !patch.empty()) {
      EXPECT_THAT(last.value("verified_by"), HasSubstr("g++"));
      const Rows compiled = othersThatCompile(project);
      project.shell("patch -p1 --fuzz=0 < cut.patch");
      EXPECT_TRUE(generatedCode(project) == original) << patch << last;
      EXPECT_THAT(othersThatCompile(project), testing::IsSupersetOf(compiled)) << patch << last;
    }
  }
  RecordProperty("seen", fmt::format("{}", seen));
  // The projects must hold each kind of trouble, and calling nothing safe must not pass.
  for (const char* kind : {"fails", "changes", "needed", "needs-includes"})
    EXPECT_GE(seen[kind], seeds / 30) << kind;
  EXPECT_GT(seen["same and safe"], 2 * seen["same"]) << fmt::format("{}", seen);
}

} // namespace
} // namespace incmap::test
