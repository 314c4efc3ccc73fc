// UnseenUses.h - Where code that no unit compiles may use what a patch takes away.
//
// The units vouch only for the lines that they have seen. So a name is in doubt if a file behind a
// removed include seems to declare it, nothing that surely stays does, and one of these holds:
//
// - The use is in a skipped branch, an unbuilt file, the body of a macro or a dropped argument.
// - The declaration is in a skipped branch or an unbuilt file.
// - The declaration still arrives in every unit, but only by way of a conditional include.
#pragma once

#include "cut/Plan.h"
#include "cut/unseen/ParsedLines.h"
#include "cut/unseen/Vocabulary.h"

namespace incmap::inline cut {

struct UnseenUse {
  size_t removal = 0;
  FileId loser; // The file that had the declaration through the removal. It leads to the use.
  Place use;
  PooledString name;
  Place declaration; // No file if it may lie in a header that is not found.
  /// Under which a parse would see both. Empty if none can, as for the body of a macro.
  std::optional<Condition> condition;
  Place detour = {}; // A conditional include, which such a parse must not take.

  /// Whether a parse has shown what becomes of it.
  bool isShownBy(const ParsedLines& coverage, FileNotes& notes) const;
};

class UnseenUses {
public:
  UnseenUses(const IncludeGraph& graph, FileCache& files, FileNotes& notes)
      : graph_(graph), files_(files), notes_(notes), vocabularies_(graph.files.size()) {}

  /// In these files, and in those that count on them. `coverage` is that of the units.
  std::vector<UnseenUse> find(const std::vector<FileId>& losers, const Plan& plan,
                              const ParsedLines& coverage);

private:
  class Search;

  const IncludeGraph& graph_;
  FileCache& files_;
  FileNotes& notes_;
  IdVector<FileId, std::optional<Vocabulary>> vocabularies_;
};

} // namespace incmap::inline cut
