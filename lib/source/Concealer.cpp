#include "source/Concealer.h"

#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline source {
namespace {

/// Calls `visit` with each word and each run between words, in order.
void forEachRun(std::string_view text, llvm::function_ref<void(std::string_view, bool)> visit) {
  const auto isLetter = [](char c) { return isWordCharacter(c) || !llvm::isASCII(c); };
  while (!text.empty()) {
    const bool isWord = isLetter(text.front());
    const auto size = static_cast<size_t>(
        std::ranges::find_if(text, [&](char c) { return isLetter(c) != isWord; }) - text.begin());
    visit(text.substr(0, size), isWord);
    text.remove_prefix(size);
  }
}

llvm::StringSet<> wordsIn(std::string_view text) {
  llvm::StringSet<> words;
  forEachRun(text, [&](std::string_view run, bool isWord) {
    if (isWord)
      words.insert(run);
  });
  return words;
}

} // namespace

std::string Concealer::conceal(std::string_view text, llvm::ArrayRef<const SourceFile*> read,
                               std::string_view known) {
  const llvm::StringSet<> knownWords = wordsIn(known);
  const auto mayShow = [&](std::string_view word) {
    const bool isSmallNumber = word.size() <= 2 && parseNumber(word);
    return isSmallNumber || knownWords.contains(word) ||
           std::ranges::any_of(read, [&](const SourceFile* file) {
             return isTrusted(*file) && wordsOf(*file).contains(word);
           });
  };
  std::string shown;
  forEachRun(text, [&](std::string_view run, bool isWord) {
    shown += !isWord || mayShow(run) ? run : concealedText;
  });
  return shown;
}

const llvm::StringSet<>& Concealer::wordsOf(const SourceFile& file) {
  const std::scoped_lock guard(lock_);
  const auto [words, isNew] = words_.try_emplace(&file);
  try {
    if (isNew)
      words->second = wordsIn(tree_.readBytes(file.path, limits::sourceBytes));
  } catch (const InputError&) {
    words->second.clear(); // Whoever needs the file names it. Here it only vouches for no word.
  }
  return words->second;
}

Condition concealedCondition(const Condition& condition, unsigned line) {
  if (condition.isAlways())
    return {};
  return Condition::parse(condition.isNever() ? "0" : fmt::format("NOT_SHOWN_AT_LINE_{}", line));
}

std::string concealedSpelling(std::string_view spelling, std::string_view file, unsigned line,
                              const std::vector<std::string>& patterns) {
  const std::string* closest = nullptr;
  for (const std::string& pattern : patterns)
    if (matchesPath(pattern, spelling) &&
        (closest == nullptr || literalPrefix(pattern).size() > literalPrefix(*closest).size()))
      closest = &pattern;
  return closest != nullptr ? *closest : fmt::format("the header of {}:{}", nameOf(file), line);
}

} // namespace incmap::inline source
