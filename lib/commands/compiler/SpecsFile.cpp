#include "commands/compiler/SpecsFile.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline commands {

std::optional<std::vector<std::string>> macrosOfSpecs(std::string_view text) {
  std::vector<std::string> macros;
  std::string_view section;
  for (const std::string_view line : split(text, '\n')) {
    const llvm::StringRef rest = trimmed(line);
    if (rest.starts_with("*") && rest.ends_with(":")) {
      section = rest;
      continue;
    }
    const bool appendsToCpp = std::exchange(section, {}) == "*cpp:" && rest.starts_with("+ ");
    for (const llvm::StringRef word : llvm::split(rest, ' ')) {
      const bool isMacro = word.size() > 2 && (word.starts_with("-D") || word.starts_with("-U"));
      if (appendsToCpp && isMacro && rest.find_first_of("%\\\t") == llvm::StringRef::npos)
        macros.push_back(word.str());
      else if (std::ranges::any_of(
                   split("-D -U -I -i -m -std -nostdinc -pthread sysroot %include", ' '),
                   [&](std::string_view flag) { return word.contains(flag); }))
        return std::nullopt;
    }
  }
  return macros;
}

SpecsEffect effectOfSpecs(const std::string& specs, bool mayQuery, const Compiler& compiler,
                          const SourceTree& tree) {
  const std::string real = isAbsolute(specs) ? tree.resolvedPath(specs) : specs;
  mayQuery &= !isAbsolute(real) || (tree.isFile(real) && !isUnder(real, tree.trust().checkout()));
  SpecsEffect effect{{}, {}, mayQuery ? "-specs=" + real : ""};
  std::optional<std::vector<std::string>> macros;
  try {
    if (isAbsolute(real))
      macros = macrosOfSpecs(tree.readBytes(real, limits::settingsBytes));
  } catch (const InputError&) {
    macros.reset();
  }
  if (macros && (macros->empty() || tree.trust().covers(real))) {
    effect.macros = std::move(*macros);
    return effect;
  }
  const std::string byHand = fmt::format(
      "drop it with --remove-flag='*specs*{}' and give those with --add-flag", nameOf(specs));
  effect.doubt = {fmt::format("the specs file {} may set macros or include folders", nameOf(specs)),
                  mayQuery ? fmt::format("{}, or {}", compiler.queryAdvice(), byHand) : byHand,
                  {},
                  mayQuery};
  if (!isAbsolute(specs)) // Such as nano.specs, which chooses a C library.
    effect.doubt->macros = {lowerCase(stemOf(specs)), "newlib", "libc"};
  return effect;
}

} // namespace incmap::inline commands
