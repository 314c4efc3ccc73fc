// Workspace.h - The project that a command works on: its root, its configuration and its builds.
// Options replace the configuration's builds, docs and Doxyfile, and add to its flags.
#pragma once

#include "config/Config.h"
#include "scan/Scan.h"
#include "scan/store/LexedCache.h"
#include "scan/uncompiled/Uncompiled.h"
#include "tool/Invocation.h"

namespace incmap {

/// A real path.
std::string findRoot(const Options& options, const SourceTree& tree);

struct Compiled {
  SavedGraph saved;
  std::optional<UnitSummary> units; // Empty if there is no build.
  Diagnostics diagnostics;
};

class Workspace {
public:
  explicit Workspace(const Invocation& invocation);

  const SourceTree& tree() const { return files.tree(); }
  const std::string& root() const { return files.root(); }
  const Workers& workers() const { return invocation_.workers; }
  /// Beside the configuration.
  std::string baselinePath() const;
  /// Empty if there is no such file.
  Baseline readBaseline() const;

  /// For one of the docs' paths, where to read it: the same, unless it is REV:PATH.
  std::string openDocs(const std::string& path) const;

  /// Whether an option or the configuration names a build or a saved graph.
  bool hasBuild() const { return !config.builds.empty() || !invocation_.options.graphs.empty(); }
  /// Takes a compile_commands.json from the root or its build/ folder, if none was named.
  void discoverBuild();
  /// Throws InputError, saying that `purpose` needs one, if there is still none.
  void requireBuild(std::string_view purpose);

  /// One that has no findings yet.
  Report startReport() const;

  /// Empty for no cache.
  std::string cacheFolder() const;
  ScanRequest scanRequest() const;
  /// Scans the builds, and merges in the saved graphs.
  Compiled compile();
  /// The same, but meanwhile prepares for addUncompiled() with this request.
  Compiled compileBefore(const UncompiledRequest& request);
  /// Returns a gap for each file or folder that could not be read.
  [[nodiscard]] Diagnostics addUncompiled(Compiled& compiled, UncompiledRequest request);
  /// As compile() and addUncompiled(), for questions, which only warn of what they could not read.
  Compiled compileAndRead(const UncompiledRequest& request = {});
  /// Writes to the cache what has been lexed since compile().
  void storeLexed();
  /// Those of the builds; a saved graph has none.
  const std::vector<CompileCommand>& commands() const;

  /// A path from the working folder or the root, or the end of just one path in the graph.
  FileSet filesNamed(const std::string& operand, const IncludeGraph& graph) const;

  FileCache files;
  std::string configPath; // Empty if there is none.
  Config config;
  std::vector<std::string> docsAsWritten; // Those of `config` have their symlinks resolved.
  bool configuresDocs = false;
  /// False if the options leave out some that the configuration names.
  bool usesConfiguredBuilds = true;
  bool usesConfiguredDocs = true;

private:
  void trustInputs() const;
  void showEffort(const ScanEffort& effort) const;
  void warnOfCache(const std::string& problem);

  const Invocation& invocation_;
  mutable std::optional<std::vector<CompileCommand>> commands_;
  std::optional<LexedCache> lexed_;
  std::optional<Digests> digests_; // From compileBefore() to addUncompiled().
  bool hasWarnedOfCache_ = false;
};

} // namespace incmap
