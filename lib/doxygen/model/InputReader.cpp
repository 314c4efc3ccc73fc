#include "doxygen/model/InputReader.h"

#include "doxygen/model/Inputs.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline doxygen {
namespace {

/// Whether Doxygen's lexer ends the definition inside what it takes for a character literal.
bool leavesQuoteOpen(std::string_view definition, const Release& release) {
  char quote = 0;
  for (size_t at = 0; at < definition.size(); ++at) {
    const char c = definition[at];
    const bool separatesDigits =
        release.knowsDigitSeparators && at > 0 && llvm::isHexDigit(definition[at - 1]);
    if (c == '\\')
      ++at;
    else if (quote != 0)
      quote = c == quote ? '\0' : quote;
    else if (definition.substr(at, 2) == "/*")
      at = std::min(definition.find("*/", at + 2), definition.size()) + 1;
    else if (c == '"' || (c == '\'' && !separatesDigits))
      quote = c;
  }
  return quote == '\'';
}

/// Such a literal runs on to the next apostrophe, wherever that is. `lines` are the whole file's.
std::pair<unsigned, unsigned> linesSwallowedBy(const Directive& define,
                                               const std::vector<std::string_view>& lines) {
  const size_t after =
      define.line + static_cast<size_t>(std::ranges::count(define.text.text(), '\n'));
  size_t last = after;
  while (last < lines.size() && !contains(lines[last], "'"))
    ++last;
  return {after + 1, last + 1};
}

} // namespace

bool ReadFile::mayMiss(unsigned line) const {
  return std::ranges::any_of(doubtfulLines, [&](const auto& range) {
    return range.first <= line && line <= range.second;
  });
}

const ReadFile& InputReader::read(SourceFile& file) {
  std::unique_lock guard(lock_);
  Slot& slot = slots_[&file];
  guard.unlock();
  std::call_once(slot.once, [&] { fill(slot, file); });
  return slot.read;
}

void InputReader::fill(Slot& slot, SourceFile& file) {
  ReadFile& read = slot.read;
  read.lexed = &files_.lexed(file);
  if (!read.lexed->refusal.empty())
    return;
  std::optional<FileContent> content;
  const auto text = [&] { return (content ? content : content = files_.text(file))->view(); };

  const auto encoding = std::ranges::find_if(settings_.encodings, [&](const auto& entry) {
    return matchesDoxygenPattern({entry.first}, file.path, settings_);
  });
  if (encoding != settings_.encodings.end() && !llvm::isASCII(text())) {
    if (const std::optional<std::string> decoded = toUtf8(text(), encoding->second)) {
      content = FileContent(*decoded);
      read.lexed = &(slot.decoded = lexFile(text(), files_.strings()));
    }
  }

  const LexedFile& lexed = *read.lexed;
  if (!lexed.comments.empty()) {
    read.commands = findCommentCommands(text(), lexed.comments);
    read.documentation = comments_.inSource(text(), lexed.comments);
  }
  std::vector<std::string_view> lines;
  for (const Directive& directive : lexed.directives) {
    if (directive.kind == DirectiveKind::Define && contains(directive.text.text(), "'") &&
        leavesQuoteOpen(directive.text.text(), settings_.release())) {
      if (lines.empty())
        lines = split(text(), '\n');
      read.doubtfulLines.push_back(linesSwallowedBy(directive, lines));
    }
    // Doxygen converts UTF-16 but keeps its mark, which then stands before the `#`.
    if (directive.line == 1 && directive.isInclude() &&
        hasUtf16Mark(files_.tree().readBytes(file.path, limits::sourceBytes)))
      read.doubtfulLines.emplace_back(1, 1);
  }
}

Documentation InputReader::readMarkdown(const std::string& path) const {
  return comments_.inMarkdown(decodeText(files_.tree().readBytes(path, limits::sourceBytes), path));
}

} // namespace incmap::inline doxygen
