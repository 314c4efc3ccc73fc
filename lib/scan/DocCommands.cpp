#include "scan/DocCommands.h"

#include "support/Text.h"

namespace incmap {
namespace {

bool isDocComment(std::string_view comment) {
  return isOneOf(comment.substr(0, 3), {"/**", "/*!", "///", "//!"});
}

std::string_view argumentOf(std::string_view rest) {
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  return trimmed(rest.substr(0, rest.find("*/")));
}

} // namespace

void addDocCommands(std::string_view comment, unsigned line, SymbolTable& symbols,
                    std::vector<Directive>& directives) {
  std::string literalEnd; // Commands quoted in a \code block are only text.
  for (size_t at = 0; at + 1 < comment.size(); ++at) {
    line += comment[at] == '\n' ? 1U : 0U;
    if (comment[at] != '\\' && comment[at] != '@')
      continue;
    if (comment[at + 1] == '\\' || comment[at + 1] == '@') {
      ++at;
      continue;
    }
    size_t end = at + 1;
    while (end < comment.size() && isWordCharacter(comment[end]))
      ++end;
    const std::string_view word = comment.substr(at + 1, end - at - 1);
    if (!literalEnd.empty()) {
      if (word == literalEnd)
        literalEnd.clear();
    } else if (isOneOf(word, {"code", "verbatim"})) {
      literalEnd = "end" + std::string(word);
    } else if (isOneOf(word, {"cond", "endcond"}) || // Honoured in plain comments too.
               (isDocComment(comment) &&
                isOneOf(word, {"file", "includegraph", "includedbygraph", "hideincludegraph",
                               "hideincludedbygraph"}))) {
      Directive command;
      command.kind = DirectiveKind::DocCommand;
      command.line = line;
      command.plain = !isOneOf(comment.substr(0, 4), {"/***", "////"}) &&
                      !contains(comment, "\\internal") && !contains(comment, "@internal");
      command.name = symbols.intern(word);
      command.text = symbols.intern(argumentOf(comment.substr(end, 1024)));
      directives.push_back(command);
    }
  }
}

} // namespace incmap
