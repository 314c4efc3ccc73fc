// ListBuilder.h - Makes one file's include list from the directives that Doxygen takes in it.
#pragma once

#include "doxygen/model/NameLookup.h"

#include <set>

namespace incmap::inline doxygen {

/// Why Doxygen may not have taken a directive.
struct Doubts {
  bool condition = false; // We may have judged an #if otherwise.
  bool other = false;
  bool isLikelySkipped = false; // These two are as in ListEntry.
  bool lacksMacros = false;
};

/// The primary interface of each module, to which Doxygen links the imports of its partitions too.
using ModuleInterfaces = std::map<std::string_view, DocFileId>;

class ListBuilder {
public:
  ListBuilder(InputFile& input, const PathEntry& folder, const Settings& settings,
              const NameLookup& lookup, const ModuleInterfaces& modules)
      : input_(input), folder_(folder), settings_(settings), lookup_(lookup), modules_(modules) {}

  /// `spelling` is the header's name, with any macros expanded.
  void add(const Directive& directive, std::string_view spelling, Doubts doubts, uint32_t metAt);
  /// Doxygen lists a macro that it does not expand as if that were the header's name.
  void addMacroName(const Directive& directive, Doubts doubts);
  /// Without Release::listsEachFileAlone, what a header outside the inputs includes is drawn as the
  /// input's own, and the page then lacks a later directive of that spelling.
  void noteOutsidersInclude(std::string_view spelling) { metInOutsiders_.emplace(spelling); }
  void noteModuleDeclaration(std::string_view name) {
    isModuleUnit_ = true;
    module_ = name.empty() || name.starts_with(':') ? module_ : name.substr(0, name.find(':'));
  }
  void finish();

private:
  bool isRepeat(const ListEntry& entry) const;
  bool isRespelled(ListEntry& entry) const;
  bool mayBeAbsorbed(const ListEntry& entry) const;

  InputFile& input_;
  const PathEntry& folder_;
  const Settings& settings_;
  const NameLookup& lookup_;
  const ModuleInterfaces& modules_;
  std::set<std::string> metInOutsiders_;
  std::string_view module_;
  bool isModuleUnit_ = false;
};

/// Appends one file's list to another's, as Doxygen does when it mistakes the first for the second.
void moveList(DocFileId from, DocFileId to, IncludeLists& lists);

} // namespace incmap::inline doxygen
