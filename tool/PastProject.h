// PastProject.h - The project as another commit has it, checked with today's commands and rules.
//
// Today's commands and rules name files where they lie today, so what has moved since is followed.
// A command compiles its source's earlier self, and a header answers at its new path too.
#pragma once

#include "change/Renames.h"
#include "doxygen/output/HtmlFolder.h"
#include "tool/Workspace.h"

namespace incmap {

struct PastIncludes {
  IncludeGraph graph; // With the uncompiled includes.
  Ownership ownership;
  Diagnostics gaps;
};

class PastProject {
public:
  /// Without `toToday`, the renames are found by comparing the commit with today's files.
  PastProject(Workspace& workspace, const Invocation& invocation, const std::string& commit,
              std::optional<Renames> toToday = {});

  const Renames& toToday() const { return toToday_; }
  const SourceTree& tree() const { return overlay_.tree(); }
  FileCache& files() { return files_; }
  /// Files that a sparse checkout leaves out, and that differ from the commit's.
  const std::vector<std::string>& unseenEdits() const { return unseenEdits_; }

  /// Whether the file is one that a commit would take along.
  bool isInRepository(const std::string& path) const;
  /// Its text at the commit; empty if the commit has no such file.
  std::optional<std::string> textOf(const std::string& path) const;
  /// The commit's own. Empty if it has none, or one that cannot be used.
  std::optional<Config> config() const;

  /// `cacheName` keeps its scan apart from today's. Files keep their old names, unless the rules
  /// moved with them.
  PastIncludes scan(const std::string& cacheName, Digests& digests);
  IsolationFindings checkRules(const PastIncludes& past, const Baseline& baseline);

  /// Shows today's file or folder at this path. Call these before any check.
  void useTodays(const std::string& path);
  /// Shows the commit's docs at this path, and nothing else there. Returns whether they are
  /// today's.
  bool useOwnDocs(const std::string& path);
  DocsFindings checkDocs(std::vector<PublishedDocs> docs, const IncludeGraph* compiled);

private:
  Renames findRenamesSince() const;
  std::vector<CompileCommand> commands() const;
  FileCache& filesByEitherName() { return toToday_.empty() ? files_ : aliased_; }
  void followRules(IncludeGraph& graph) const;

  Workspace& workspace_;
  const Invocation& invocation_;
  std::vector<GitFile> listing_;
  std::vector<std::string> unseenEdits_;
  GitOverlay overlay_;
  FileCache files_;
  Renames toToday_;
  GitOverlay aliases_; // With each moved file at its new path too.
  FileCache aliased_;
};

} // namespace incmap
