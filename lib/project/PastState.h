// PastState.h - The state that another commit has, with its own build or with today's commands.
//
// Today's commands and rules name files where they lie today, so what has moved since is followed.
// A command compiles its source's earlier self, and a header answers at its new path too.
#pragma once

#include "change/Renames.h"
#include "project/BuildEdits.h"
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
  std::shared_ptr<const SavedGraph> ownGraph = {}; // If null, the commands are borrowed.
  bool isWeighed = false;                          // As in State.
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

  /// What has been done to the build files since.
  BuildEdits buildEdits() const;
  /// Whether the builds are the commit's own: its graph, or databases that git tracks.
  bool hasOwnBuild() const { return state_.builds.ownGraph || !ownCommands_.empty(); }
  /// The generated files that its own graph has with another content than the disk. They are
  /// hidden.
  const std::set<std::string>& regenerated() const { return regenerated_; }
  /// Throws InputError if a file has been asked for that the clone lacks.
  void requireWhatWasRead() const { overlay_.requireWhatWasRead(); }
  /// For today's name of a file: whether git has it in neither state, and would not take it along.
  bool isGenerated(const std::string& file) const;
  /// For today's name of a file: whether a filter keeps this state's text from being read.
  bool isFiltered(const std::string& file) const;
  /// The files with this base name that have been edited since.
  std::vector<std::string> editedSourcesNamed(std::string_view name) const;
  /// Whether the file is one that a commit would take along.
  bool isInRepository(const std::string& path) const;
  /// Its text at the commit; empty if the commit has no such file.
  std::optional<std::string> textOf(const std::string& path) const;
  /// The commit's own. Empty if it has none, or one that cannot be used.
  std::optional<Config> config() const;

  /// The folders that this state's own commands must have had: those in which its `graph` would
  /// find the includes that it misses, and that have been spelled otherwise since.
  std::vector<std::string> foldersLostSince(const IncludeGraph& graph) const;

  /// Gives today's names to those files of this state's graph that the rules have moved with.
  IncludeGraph withRulesFollowed(IncludeGraph graph) const;

private:
  /// Returns whether it has moved.
  bool followMovedRoot();
  void useOwnGraph(const IncludeGraph& graph);
  Renames findRenamesSince() const;
  /// Empty unless git tracks each database, and the commit's differs from today's.
  std::vector<CompileCommand> loadTrackedDatabases() const;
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
  std::vector<CompileCommand> ownCommands_;
  std::set<std::string> regenerated_;
  State state_;
};

} // namespace incmap::inline project
