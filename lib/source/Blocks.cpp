#include "source/Blocks.h"

#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline source {

void forEachDirective(const LexedFile& lexed,
                      llvm::function_ref<void(const Directive&, std::span<const Block>)> visit) {
  std::vector<Block> open;
  for (const Directive& directive : lexed.directives) {
    const bool closes = directive.kind == DirectiveKind::Endif && !open.empty();
    if (directive.opensCondition())
      open.push_back({&directive});
    else if (closes || (directive.startsLaterBranch() && !open.empty()))
      open.back().push_back(&directive);
    visit(directive, open);
    if (closes)
      open.pop_back();
  }
}

std::vector<std::string_view> macrosNamedIn(std::string_view text) {
  std::vector<std::string_view> names;
  for (llvm::StringRef rest = text; !(rest = rest.drop_until(isWordCharacter)).empty();) {
    const std::string_view word = rest.take_while(isWordCharacter);
    rest = rest.drop_front(word.size());
    if (!llvm::isDigit(word[0]) && !isOneOf(word, {"defined", "true", "false", "and", "or", "not"}))
      names.push_back(word);
    const llvm::StringRef operand = rest.take_until([](char c) { return c == ')'; });
    if (word.starts_with("__has_") && rest.ltrim().take_front() == "(" &&
        (!word.starts_with("__has_include") || operand.find_first_of("<\"") < operand.size()))
      rest = rest.drop_front(operand.size());
  }
  return names;
}

} // namespace incmap::inline source
