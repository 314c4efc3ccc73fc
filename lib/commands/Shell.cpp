#include "commands/Shell.h"

#include "support/Text.h"

#include <array>

namespace incmap::inline commands {
namespace {

class ShellSplitter {
public:
  explicit ShellSplitter(std::string_view line) : rest_(line) {}

  std::vector<std::string> run() && {
    words_.reserve(static_cast<size_t>(std::ranges::count(rest_, ' ')) + 1);
    while (!rest_.empty()) {
      if (!inWord_ && readPlainWord())
        continue;
      // Many tools write -DLIST=a;b without quotes, as they never meant it for a shell.
      const bool inMacro = word_.starts_with("-D") && rest_.substr(1, 1) != " ";
      if (skip("\\\n"))
        continue;
      if (skip(" ") || skip("\t") || skip("\r"))
        endWord();
      else if (skip("\n") || (!inMacro && (skip(";") || skip("&&"))) || endsSubshell())
        endCommand();
      else if (!inWord_ && (words_.empty() || isShellOperator(words_.back())) && skip("("))
        ++subshells_;
      else
        readPiece();
    }
    endWord();
    return std::move(words_);
  }

private:
  bool skip(std::string_view text) {
    if (!rest_.starts_with(text))
      return false;
    skipped_ = take(text.size());
    return true;
  }

  std::string_view take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// How many characters from `start` on mean nothing to a shell.
  size_t plainLength(size_t start) const {
    static constexpr auto isSpecial = [] {
      std::array<bool, 256> table{};
      for (const char c : std::string_view(" \t\r\n;&)'\"`$\\"))
        table[static_cast<unsigned char>(c)] = true;
      return table;
    }();
    size_t end = start;
    while (end < rest_.size() && !isSpecial[static_cast<unsigned char>(rest_[end])])
      ++end;
    return end - start;
  }

  /// Nearly all words are such, and end in a space.
  bool readPlainWord() {
    const size_t size = plainLength(0);
    if (size == 0 || rest_.front() == '(' || rest_.substr(size, 1) != " ")
      return false;
    words_.emplace_back(take(size));
    take(1);
    return true;
  }

  /// Up to the delimiter, which is consumed too.
  std::string_view takeUntil(char delimiter) {
    const std::string_view taken = take(rest_.find(delimiter));
    take(1);
    return taken;
  }

  bool endsSubshell() {
    if (subshells_ == 0 || !rest_.starts_with(')') ||
        std::ranges::count(word_, '(') > std::ranges::count(word_, ')'))
      return false;
    skip(")");
    --subshells_;
    return true;
  }

  void endWord() {
    if (std::exchange(inWord_, false))
      words_.push_back(std::exchange(word_, {}));
  }

  void endCommand() {
    endWord();
    words_.emplace_back(skipped_ == "&&" ? "&&" : ";");
  }

  void readPiece() {
    inWord_ = true;
    if (skip("'"))
      word_ += takeUntil('\'');
    else if (skip("\""))
      readDoubleQuoted();
    else if (skip("`"))
      word_.append("`").append(takeUntil('`')).append("`");
    else if (skip("$("))
      word_.append("$(").append(takeUntil(')')).append(")");
    else if (skip("\\"))
      word_ += take(1);
    else
      word_ += take(1 + plainLength(1));
  }

  void readDoubleQuoted() {
    while (!rest_.empty() && !skip("\"")) {
      if (skip("\\\n"))
        continue;
      if (rest_[0] == '\\' && isOneOf(rest_.substr(1, 1), {"\"", "\\", "$", "`"}))
        take(1);
      word_ += take(1);
    }
  }

  std::string_view rest_;
  std::string_view skipped_;
  std::vector<std::string> words_;
  std::string word_;
  bool inWord_ = false; // True for "" too.
  unsigned subshells_ = 0;
};

} // namespace

std::vector<std::string> splitShellWords(std::string_view line) {
  return ShellSplitter(line).run();
}

bool isShellOperator(std::string_view word) {
  return word.size() <= 2 && isOneOf(word, {"&&", ";", "||", "|", "&"});
}

} // namespace incmap::inline commands
