#include "source/HeaderGuard.h"

#include "source/IncludeConditions.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline source {
namespace {

using Directives = std::vector<Directive>;

/// The first #define of X directly within `#ifndef X` or `#if !defined(X)`, where the block has no
/// other branch. Null for any other directive.
const Directive* definitionWithin(const Directives& all, size_t index) {
  const size_t end = all[index].nextBranch;
  if (!all[index].opensCondition() || end == 0 || all[end].kind != DirectiveKind::Endif)
    return nullptr;
  for (size_t inner = index + 1; inner < end; ++inner) {
    while (all[inner].nextBranch > inner)
      inner = all[inner].nextBranch;
    if (all[inner].kind != DirectiveKind::Define ||
        !contains(operandOf(all[index]), all[inner].name.text()))
      continue;
    const Condition test = testOf(all[index]).negated();
    if (test.kind() == Condition::Kind::Defined && test.name() == all[inner].name.text())
      return &all[inner];
  }
  return nullptr;
}

std::string lettersOf(std::string_view name) {
  std::string letters = lowerCase(name);
  std::erase_if(letters, [](char c) { return !llvm::isAlnum(c); });
  return letters;
}

/// Whether the macro is named after the file or, if its block closes the file, like any guard.
bool isNamedAsGuard(std::string_view macro, std::string_view path, bool closesFile) {
  const std::string name = lowerCase(llvm::StringRef(macro).rtrim('_'));
  return contains(lettersOf(macro), lettersOf(nameOf(path))) ||
         (closesFile &&
          (contains(lettersOf(macro), lettersOf(stemOf(path))) ||
           isOneOf(split(name, '_').back(), {"h", "hh", "hpp", "hxx", "included", "guard"})));
}

} // namespace

HeaderGuard headerGuardOf(const LexedFile& lexed, std::string_view path) {
  const Directives& all = lexed.directives;
  const bool usesName = !path.empty() && !isCFamilySource(path);
  const auto first = std::ranges::find_if(all, &Directive::opensCondition);
  HeaderGuard byShape;
  for (auto test = first; test < all.end() && (usesName || test == first); ++test) {
    const bool definesAtOnce = test + 1 < all.end() && test[1].kind == DirectiveKind::Define;
    const Directive* define = definesAtOnce || test == first
                                  ? definitionWithin(all, static_cast<size_t>(test - all.begin()))
                                  : nullptr;
    if (define == nullptr)
      continue;
    const auto end = all.begin() + test->nextBranch;
    const bool closesFile = end + 1 == all.end();
    const bool hasShape = test == first &&
                          std::none_of(all.begin(), test, std::mem_fn(&Directive::isInclude)) &&
                          std::none_of(end, all.end(), std::mem_fn(&Directive::isInclude));
    if (define == &test[1] && ((hasShape && closesFile && define->text == define->name) ||
                               (usesName && isNamedAsGuard(define->name.text(), path, closesFile))))
      return {&*test, /*isSure=*/true};
    if (hasShape) {
      byShape.branch = &*test;
      test = end;
    }
  }
  return byShape;
}

} // namespace incmap::inline source
