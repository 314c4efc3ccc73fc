// PastState.h - The state that another commit has, with today's compile commands.
//
// Today's commands and rules name files where they lie today, so what has moved since is followed.
// A command compiles its source's earlier self, and a header answers at its new path too.
#pragma once

#include "change/Renames.h"
#include "project/State.h"

namespace incmap::inline project {

/// What lies at the paths of the docs.
enum class PastDocs : uint8_t {
  Unused,
  Own, // The commit's, and nothing else.
  Todays,
};

struct PastRequest {
  std::string commit;
  std::string cacheName = {}; // As in State.
  PastDocs docs = PastDocs::Unused;
  std::optional<Renames> toToday = {};   // If empty, found by comparing the commit with today.
  std::shared_ptr<Digests> digests = {}; // As in State.
};

/// Refers to the project, to today's state and to git.
class PastState {
public:
  PastState(const ProjectSpec& project, const State& today, GitView& git, PastRequest request);
  PastState(const PastState&) = delete;
  PastState& operator=(const PastState&) = delete;
  ~PastState() = default;

  const State& state() const { return state_; }
  const Renames& toToday() const { return toToday_; }
  const SourceTree& tree() const { return overlay_.tree(); }
  /// Whether the commit's own docs are the same as today's.
  bool hasTodaysDocs() const { return hasTodaysDocs_; }
  /// Files that a sparse checkout leaves out, and that differ from the commit's.
  const std::vector<std::string>& unseenEdits() const { return unseenEdits_; }

  /// Whether the file is one that a commit would take along.
  bool isInRepository(const std::string& path) const;
  /// Its text at the commit; empty if the commit has no such file.
  std::optional<std::string> textOf(const std::string& path) const;
  /// The commit's own. Empty if it has none, or one that cannot be used.
  std::optional<Config> config() const;

  /// Gives today's names to those files of this state's graph that the rules have moved with.
  IncludeGraph withRulesFollowed(IncludeGraph graph) const;

private:
  Renames findRenamesSince() const;
  std::vector<CompileCommand> borrowCommands() const;
  /// Shows today's file or folder at this path.
  void useTodays(const std::string& path);
  /// Shows the commit's docs at this path. Returns whether they are today's.
  bool useOwnDocs(const std::string& path);

  const ProjectSpec& project_;
  const State& today_;
  GitView& git_;
  std::vector<GitFile> listing_;
  std::vector<std::string> unseenEdits_;
  GitOverlay overlay_;
  GitOverlay aliases_; // With each moved file at its new path too.
  Renames toToday_;
  bool hasTodaysDocs_ = true;
  State state_;
};

} // namespace incmap::inline project
