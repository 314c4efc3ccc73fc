#include "scan/unseen/LateGuard.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap {
namespace {

std::string lettersOf(std::string_view name) {
  std::string letters = lowerCase(name);
  std::erase_if(letters, [](char c) { return !llvm::isAlnum(c); });
  return letters;
}

/// Whether the condition opens by defining what it requires to be undefined, and is named after the
/// file or like a header.
bool isGuard(const std::vector<Directive>& all, size_t index, std::string_view path) {
  const Directive& test = all[index];
  if (test.nextBranch <= index + 1 || all[test.nextBranch].kind != DirectiveKind::Endif ||
      all[index + 1].kind != DirectiveKind::Define)
    return false;
  const std::string_view macro = all[index + 1].name.text();
  const bool testsIt = test.kind == DirectiveKind::Ifndef
                           ? test.name.text() == macro
                           : test.kind == DirectiveKind::If && contains(test.text.text(), "!") &&
                                 lettersOf(test.text.text()) == "defined" + lettersOf(macro);
  const std::string name = lowerCase(llvm::StringRef(macro).rtrim('_'));
  const bool closesFile = test.nextBranch + 1 == all.size();
  return testsIt && (contains(lettersOf(macro), lettersOf(nameOf(path))) ||
                     (closesFile && (contains(lettersOf(macro), lettersOf(stemOf(path))) ||
                                     isOneOf(split(name, '_').back(),
                                             {"h", "hh", "hpp", "hxx", "included", "guard"}))));
}

} // namespace

std::optional<size_t> namedGuardOf(const LexedFile& lexed, std::string_view path) {
  for (size_t index = 0; !isCFamilySource(path) && index < lexed.directives.size(); ++index)
    if (isGuard(lexed.directives, index, path))
      return index;
  return std::nullopt;
}

std::optional<std::vector<GuardedInclude>> includesWithoutLateGuard(const LexedFile& lexed,
                                                                    std::string_view path) {
  const std::optional<size_t> guard =
      headerGuardOf(lexed) ? std::nullopt : namedGuardOf(lexed, path);
  if (!guard)
    return std::nullopt;
  LexedFile unguarded = lexed;
  unguarded.directives[*guard].kind = DirectiveKind::If;
  unguarded.directives[*guard].text = {}; // No condition.
  std::vector<GuardedInclude> includes = includesOf(unguarded, /*withModules=*/true);
  for (GuardedInclude& include : includes)
    include.directive = lexed.directives.data() + (include.directive - unguarded.directives.data());
  return includes;
}

} // namespace incmap
