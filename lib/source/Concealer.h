// Concealer.h - Keeps the text of headers that are not trusted (support/files/Trust.h) out of
// reports.
//
// Such a header's own directives are never shown. But its macros reach further: into the name of a
// computed include, a compiler's message, or the flags of a witness. No one can tell afterwards
// where each of those words came from, so a word is shown only if a trusted file has it too.
#pragma once

#include "graph/Condition.h"
#include "source/FileCache.h"

#include <llvm/ADT/StringSet.h>

namespace incmap::inline source {

constexpr std::string_view concealedText = "***";

/// Shared, thread-safe.
class Concealer {
public:
  explicit Concealer(const FileCache& files) : tree_(files.tree()) {}

  bool isTrusted(const SourceFile& file) const { return tree_.trust().covers(file.path); }
  bool areTrusted(llvm::ArrayRef<const SourceFile*> files) const {
    return std::ranges::all_of(files, [&](const SourceFile* file) { return isTrusted(*file); });
  }
  /// For text that was made from the files in `read`. Replaces each word that neither the trusted
  /// ones among them nor `known` have.
  std::string conceal(std::string_view text, llvm::ArrayRef<const SourceFile*> read,
                      std::string_view known = "");

private:
  const llvm::StringSet<>& wordsOf(const SourceFile& file);

  const SourceTree& tree_;
  std::mutex lock_;
  std::map<const SourceFile*, llvm::StringSet<>> words_;
};

/// Stands for the condition of an include in a file that is not trusted.
Condition concealedCondition(const Condition& condition, unsigned line);

/// Stands for a header that such a file names in vain. If one of the configuration's `patterns`
/// matches the spelling, it is that pattern, so that the rules still know the header.
std::string concealedSpelling(std::string_view spelling, std::string_view file, unsigned line,
                              const std::vector<std::string>& patterns);

} // namespace incmap::inline source
