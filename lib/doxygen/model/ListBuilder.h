// ListBuilder.h - Makes one file's include list from the directives that Doxygen takes in it.
#pragma once

#include "doxygen/model/NameLookup.h"

#include <set>

namespace incmap::inline doxygen {

/// Why Doxygen may not have taken a directive.
struct Doubts {
  bool condition = false; // We may have judged an #if otherwise.
  bool other = false;
};

class ListBuilder {
public:
  ListBuilder(InputFile& input, const PathEntry& folder, const Settings& settings,
              const NameLookup& lookup)
      : input_(input), folder_(folder), settings_(settings), lookup_(lookup) {}

  /// `spelling` is the header's name, with any macros expanded.
  void add(const Directive& directive, std::string_view spelling, Doubts doubts, uint32_t metAt);
  /// Doxygen lists a macro that it does not expand as if that were the header's name.
  void addMacroName(const Directive& directive, Doubts doubts);
  /// Without Release::listsEachFileAlone, what a header outside the inputs includes is drawn as the
  /// input's own, and the page then lacks a later directive of that spelling.
  void noteOutsidersInclude(std::string_view spelling) { metInOutsiders_.emplace(spelling); }
  void noteModuleDeclaration() { isModuleUnit_ = true; }
  void finish();

private:
  bool isRepeat(const ListEntry& entry) const;
  bool isRespelled(ListEntry& entry) const;
  bool mayBeAbsorbed(const ListEntry& entry) const;

  InputFile& input_;
  const PathEntry& folder_;
  const Settings& settings_;
  const NameLookup& lookup_;
  std::set<std::string> metInOutsiders_;
  bool isModuleUnit_ = false;
};

/// Appends one file's list to another's, as Doxygen does when it mistakes the first for the second.
void moveList(DocFileId from, DocFileId to, IncludeLists& lists);

} // namespace incmap::inline doxygen
