// SourceEdits.h - What a change did to the directives, so that a finding can be shown on a line
// that its author wrote, and not on an old one that only carries the harm.
#pragma once

#include "change/ChangeFindings.h"
#include "change/CompareViolations.h"
#include "freshness/DocsFindings.h"
#include "graph/Search.h"
#include "source/FileCache.h"

namespace incmap::inline change {

/// The sources of one state.
struct Sources {
  const IncludeGraph& graph; // With the uncompiled includes.
  FileCache& files;
};

/// It refers to all that it was given.
class SourceEdits {
public:
  SourceEdits(Sources before, Sources after, const Renames& renames);

  /// Under today's names. A line is that of the state which has the directive.
  const std::vector<Step>& added() const { return added_; }
  const std::vector<Step>& removed() const { return removed_; }

  /// Both are empty if no edit can be tied to it.
  std::vector<Location> behind(const Extent& extent, const ViolationChange& change) const;
  std::vector<Location> behind(const Cause& cause, const std::string& doxyfile) const;

  bool redefinesMacroOf(const std::string& condition) const;

private:
  void compareFile(std::optional<FileId> old, std::optional<FileId> now);
  void compareInclude(const Include& old, const Include& now);
  /// Whether the base's own build generated the file, so that only its graph knows what it held.
  bool isGoneFromBase(const std::string& file) const;
  Step stepOf(const Include& old) const;
  /// The directives that only one side of the file has. One that is gone has no line.
  std::vector<Directive> editedDirectives(const std::string& file) const;
  Location conditionEdit(const Include& include) const;
  std::optional<Location> firstEditedLine(const std::string& file) const;
  std::vector<Location> macroEdits(const FileSet& files, const std::string& conditions) const;
  FileSet filesFrom(const std::vector<std::string>& starts) const;
  FileSet filesLeadingTo(const std::string& end) const;

  Sources before_;
  Sources after_;
  const Renames& renames_;
  std::vector<Step> added_;
  std::vector<Step> removed_;
  std::vector<unsigned> removedAt_;        // For each of those, the line that follows it today.
  std::map<IncludeId, Location> written_;  // Directives that are new or have another condition.
  std::map<IncludeId, Location> affected_; // Those in a file that moved, or that lead to a new one.
  Includers includers_;
  std::vector<std::pair<FileId, Directive>> macrosAndBranches_; // Those that were edited.
};

} // namespace incmap::inline change
