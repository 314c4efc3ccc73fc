#include "cut/patch/LineKinds.h"

#include "cut/patch/RawTokens.h"

#include <algorithm>
#include <utility>

namespace incmap::inline cut {

std::vector<ClassifiedLine> classifyLines(const std::string& text) {
  std::vector<ClassifiedLine> lines(1);
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(lines.back().text.size()))
    lines.push_back({rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1)});

  ClassifiedLine* directive = nullptr;
  for (const RawToken& token : rawTokensOf(text)) {
    const auto line = static_cast<unsigned>(std::min<size_t>(token.line, lines.size() - 1));
    if (token.kind == RawToken::Kind::DirectiveStart) {
      directive = &lines[line];
      directive->hashColumn = static_cast<size_t>(token.text.data() - directive->text.data());
    } else if (directive == nullptr) {
      lines[line].hasCode = true;
    } else if (token.kind == RawToken::Kind::DirectiveEnd) {
      std::exchange(directive, nullptr)->directiveEnd = line;
    }
  }
  return lines;
}

} // namespace incmap::inline cut
