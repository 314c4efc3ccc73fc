// Documenter.h - Gives files their pages and graphs, by the \file comments that Doxygen gets to
// see.
#pragma once

#include "doxygen/model/NameLookup.h"
#include "doxygen/model/comments/FileComments.h"

#include <set>

namespace incmap::inline doxygen {

class Documenter {
public:
  Documenter(IncludeLists& lists, const Settings& settings, const NameLookup& lookup)
      : lists_(lists), settings_(settings), lookup_(lookup) {}

  void heed(const FileComment& comment, InputFile& holder);
  /// Where the inputs are unknown, and so come with the pages that the docs give them.
  void noteOwnComment(const FileComment& comment, bool isInDoubt, InputFile& holder) const;
  void noteGroups(const Documentation& documentation);
  /// Once every input has been read.
  void finish();

private:
  InputFile* describedFile(const std::string& name, const InputFile& holder) const;
  bool mayHaveMeantItself(const std::string& name, const InputFile& holder) const;

  IncludeLists& lists_;
  const Settings& settings_;
  const NameLookup& lookup_;
  std::set<std::string> groups_;
  std::vector<std::pair<InputFile*, std::string>> memberships_;
};

} // namespace incmap::inline doxygen
