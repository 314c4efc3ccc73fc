// Imports.h - Follows C++20 imports, so that they count as includes do.
//
// An import names a module and not a file, and only the build's own scan of all sources links the
// two. This does the same: it looks for the declaration among the build's sources, and failing that
// among the project's. No macro passes into a module, so an interface is preprocessed once, under
// its own command. What it includes and imports is then added to each unit that imports it.
#pragma once

#include "commands/CompileCommands.h"
#include "scan/preprocess/PreprocessorConfig.h"
#include "scan/preprocess/UnitIncludes.h"

#include <functional>

namespace incmap::inline scan {

/// Sets `header` for each `import "name";` and `import <name>;`.
void findImportedHeaders(UnitIncludes& found, const PreprocessorConfig& config, FileCache& files);

/// Shared, thread-safe. Reads nothing until some unit has an import.
class ImportFollower {
public:
  using Preprocess = std::function<UnitIncludes(const CompileCommand&)>;

  /// `commands` are those of all shards.
  ImportFollower(std::vector<CompileCommand> commands, FileCache& files)
      : commands_(std::move(commands)), files_(files) {}

  /// Adds an edge for each import of the unit, and all that those lead to. Returns whether there
  /// were any, in which case the result rests on files that the unit does not reach.
  bool follow(const CompileCommand& command, UnitIncludes& found, std::vector<Remark>& remarks,
              const Preprocess& preprocess);

private:
  struct Interface {
    SourceFile* file = nullptr;
    const CompileCommand* command = nullptr; // Null if no build compiles it.
  };
  using Index = std::multimap<std::string, Interface>; // By the module's name.

  /// A unit's own includes and imports.
  struct Imported {
    std::once_flag made;
    UnitIncludes found;
  };

  void addToIndex(const std::string& path, const CompileCommand* command, Index& index);
  std::vector<Interface> interfacesOf(const std::string& module, const CompileCommand& importer);
  /// Adds the edges to `edges`, and returns the commands for their targets.
  std::vector<CompileCommand> resolve(const CompileCommand& importer,
                                      const std::vector<RecordedImport>& imports,
                                      std::vector<RecordedInclude>& edges,
                                      std::vector<Remark>& remarks);

  std::vector<CompileCommand> commands_;
  FileCache& files_;
  std::once_flag indexedBuilds_;
  std::once_flag indexedProject_;
  Index inBuilds_;
  Index inProject_;
  std::mutex lock_;
  std::map<std::pair<std::string, const CompileOptions*>, Imported> imported_;
};

} // namespace incmap::inline scan
