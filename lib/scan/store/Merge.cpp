#include "scan/store/Merge.h"

#include "graph/BatchWalker.h"
#include "graph/GraphBuilder.h"
#include "scan/preprocess/HeaderLookup.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <set>

namespace incmap::inline scan {
namespace {

std::vector<std::string> absentIndices(const std::vector<Shard>& shards, const Shard& ofScan) {
  std::vector<std::string> absent;
  for (unsigned index = 1; index <= ofScan.count; ++index)
    if (!llvm::is_contained(shards, Shard{index, ofScan.count, ofScan.plan}))
      absent.push_back(fmt::format("{}/{}", index, ofScan.count));
  return absent;
}

/// The files that the graph lacks, and that an include would now find in place of its target.
std::vector<std::string> findShadows(const IncludeGraph& graph, FileCache& files,
                                     const Workers& workers) {
  llvm::StringSet<> newNames;
  const TreeListing& listing = files.sources(workers);
  for (const auto* paths : {&listing.files, &listing.others})
    for (const std::string& path : *paths)
      if (!graph.find(path))
        newNames.insert(nameOf(path));
  std::set<std::pair<IncludeId, SearchPathId>> tried;
  std::vector<std::string> shadows;
  for (BatchWalker batch(graph); batch.next();) {
    for (const ViewId view : batch.views()) {
      for (const IncludeId id : graph.views[view].includes) {
        const Include& include = graph.includes[id];
        if (include.forced() || include.imported ||
            !newNames.contains(nameOf(include.spelling.text())))
          continue;
        for (const UnitId unit : batch.unitsIn(batch.reaching(view))) {
          const SearchPathId path = graph.units[unit].searchPath;
          const SourceFile* found =
              path != noId && tried.emplace(id, path).second
                  ? findOnPath(include.spelling.text(), include.angled,
                               parentOf(graph.pathOf(include.file)), graph.searchPaths[path], files)
                  : nullptr;
          if (found != nullptr && found->inProject && !graph.find(files.nameInGraph(found->path)))
            shadows.push_back(files.nameInGraph(found->path));
        }
      }
    }
  }
  return shadows;
}

} // namespace

SavedGraph loadGraphs(const std::vector<std::string>& paths, const std::string& root,
                      const SourceTree& tree) {
  std::vector<SavedGraph> parts;
  std::set<uint64_t> seen;
  for (const std::string& path : paths) {
    const FileContent text = tree.readText(path, limits::databaseBytes);
    if (seen.insert(llvm::xxHash64(text.view())).second)
      parts.push_back(parseGraph(text, path, root));
  }
  return mergeGraphs(std::move(parts));
}

SavedGraph mergeGraphs(std::vector<SavedGraph> parts) {
  GraphBuilder builder;
  std::vector<Shard> shards;
  std::map<std::string, uint64_t> hashes;
  for (SavedGraph& part : parts) {
    // If the parts saw different texts of a file, it must match no text on disk.
    for (File& file : part.graph.files) {
      uint64_t& known = hashes.try_emplace(file.path, file.hash).first->second;
      if (known != file.hash)
        known = file.hash = known == 0 || file.hash == 0 ? known + file.hash : 1;
    }
    builder.addUnitsOf(part.graph);
    llvm::append_range(shards, part.shards);
  }
  sortUnique(shards);
  SavedGraph merged{std::move(builder).finish(), {}};
  merged.graph.hasOutsideIncludes = std::ranges::all_of(
      parts, [](const SavedGraph& part) { return part.graph.hasOutsideIncludes; });
  for (const SavedGraph& part : parts)
    if (!part.commit.empty())
      merged.commit =
          merged.commit.empty() || merged.commit == part.commit ? part.commit : editedBuild;
  for (const Shard& shard : shards)
    if (!absentIndices(shards, shard).empty())
      merged.shards.push_back(shard);
  return merged;
}

Diagnostics findMissingShards(const std::vector<Shard>& shards) {
  Diagnostics missing;
  for (const Shard& shard : shards)
    missing.push_back(
        {.message = fmt::format("missing shard {}, so those units were not checked; give every "
                                "shard of the scan with --graph",
                                someOf(absentIndices(shards, shard), 8)),
         .gap = Gap::SavedGraph});
  sortUnique(missing);
  return missing;
}

Diagnostics findEditsSince(const IncludeGraph& graph, const std::string& graphName,
                           FileCache& files, const Workers& workers) {
  IdVector<FileId, char> edited(graph.files.size());
  workers.run("comparing sources", graph.files.size(), [&](size_t index, unsigned) {
    const File& file = graph.files[FileId(index)];
    if (file.hash == 0)
      return;
    SourceFile* now = files.probe(joinPath(files.root(), file.path)).file;
    // What another machine generated in its build folder is not expected here.
    const auto isBuildOf = [&](const std::string& build) { return isUnder(file.path, build); };
    edited[FileId(index)] =
        static_cast<char>(now != nullptr ? files.hash(*now) != file.hash
                                         : std::ranges::none_of(graph.builds, isBuildOf));
  });
  std::vector<std::string> names;
  for (const FileId file : graph.files.ids())
    if (edited[file] != 0)
      names.push_back(graph.pathOf(file));
  llvm::append_range(names, findShadows(graph, files, workers));
  sortUnique(names);
  if (names.empty())
    return {};
  return {{Severity::Warning,
           fmt::format("the saved graph is older than the sources: {} changed since the scan ({}); "
                       "run incmap scan again",
                       counted(names.size(), "file"), someOf(names)),
           graphName, 0, names, Gap::SavedGraph}};
}

} // namespace incmap::inline scan
