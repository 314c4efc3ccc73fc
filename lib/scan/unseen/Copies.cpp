#include "scan/unseen/Copies.h"

#include "scan/unseen/Namesakes.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <set>

namespace incmap::inline scan {
namespace {

Namesakes namesakesOf(const IncludeGraph& graph, const FileSet& wanted) {
  Namesakes::Paths paths;
  for (const FileId file : graph.files.ids())
    if (wanted[file])
      paths.emplace_back(graph.pathOf(file));
  return Namesakes(std::move(paths));
}

bool isUnderAny(std::string_view path, const std::vector<std::string>& folders) {
  return std::ranges::any_of(folders, [&](const std::string& each) { return isUnder(path, each); });
}

/// 0 if it cannot be read.
uint64_t hashOf(std::string_view path, FileCache& files) {
  SourceFile* file = files.probe(joinPath(files.root(), path)).file;
  return file != nullptr ? files.hash(*file) : 0;
}

/// Its lines that are not blank, sorted. Empty if it cannot be read.
std::vector<std::string> linesOf(std::string_view path, FileCache& files) {
  std::vector<std::string> lines;
  SourceFile* file = files.probe(joinPath(files.root(), path)).file;
  try {
    const FileContent text = file != nullptr ? files.bytes(*file) : FileContent();
    for (const std::string_view line : split(text, '\n'))
      if (!trimmed(line).empty())
        lines.emplace_back(trimmed(line));
  } catch (const InputError&) {
    return {};
  }
  sortUnique(lines);
  return lines;
}

/// A stale copy still has much of its original, unless that is so short that one edit replaces it
/// all. But among several candidates, as for a generated asm/types.h, only the text can tell.
bool mayBeCopy(std::string_view copy, std::string_view original, bool isOnlyCandidate,
               FileCache& files) {
  constexpr size_t fewLines = 10;
  const std::vector<std::string> ours = linesOf(copy, files);
  const std::vector<std::string> theirs = linesOf(original, files);
  const size_t most = std::max(ours.size(), theirs.size());
  const size_t shared = ours.size() - without(ours, theirs).size();
  return 3 * shared >= most || (isOnlyCandidate && most <= fewLines);
}

bool isMostlyAlike(std::string_view copy, std::string_view original, FileCache& files) {
  const auto sizeOf = [&](std::string_view path) {
    return files.tree().status(joinPath(files.root(), path)).size;
  };
  if (const auto [least, most] = std::minmax({sizeOf(copy), sizeOf(original)}); 4 * least < most)
    return false;
  const std::vector<std::string> ours = linesOf(copy, files);
  const std::vector<std::string> theirs = linesOf(original, files);
  return !ours.empty() &&
         2 * (ours.size() - without(ours, theirs).size()) >= std::max(ours.size(), theirs.size());
}

bool mirrorsComponents(const std::string& folder, const IncludeGraph& graph,
                       const FileSet& inComponent, FileCache& files) {
  size_t all = 0;
  size_t found = 0;
  for (const FileId file : graph.files.ids()) {
    if (inComponent[file]) {
      ++all;
      found += files.probe(joinPath(folder, graph.pathOf(file))).file != nullptr ? 1U : 0U;
    }
  }
  return found >= 2 && 2 * found >= all;
}

} // namespace

std::vector<std::string> findBuildFolders(const IncludeGraph& graph, const FileSet& inComponent,
                                          FileCache& files) {
  const auto holds = [&](std::string_view folder, std::string_view name) {
    return files.probe(joinPath(joinPath(files.root(), folder), name)).kind != PathKind::Absent;
  };
  std::set<std::string> given;
  for (const std::string& build : graph.builds) {
    const std::string path = withoutDots(joinPath(files.root(), build));
    const std::string_view folder = path.ends_with(".json") ? parentOf(path) : path;
    if (!isUnder(files.root(), folder))
      given.insert(files.nameInGraph(folder));
  }
  std::set<std::string_view> candidates(given.begin(), given.end());
  llvm::DenseSet<llvm::StringRef> withFiles;
  llvm::DenseSet<llvm::StringRef> withSources; // Of components. A database may lie among those too.
  const auto addFoldersOf = [](std::string_view path, llvm::DenseSet<llvm::StringRef>& all) {
    for (path = parentOf(path); !path.empty() && all.insert(path).second;)
      path = parentOf(path);
  };
  std::string_view settled; // A folder to which further files add nothing.
  for (const FileId file : graph.files.ids()) {
    const std::string& path = graph.pathOf(file);
    if (!graph.files[file].inProject() || parentOf(path) == settled)
      continue;
    addFoldersOf(path, withFiles);
    if (inComponent[file] && isCFamilySource(path)) {
      addFoldersOf(path, withSources);
      settled = parentOf(path);
    }
  }
  for (const llvm::StringRef folder : withFiles)
    if (folder.count('/') < 2)
      candidates.insert(folder);

  std::vector<std::string> folders;
  for (const std::string_view folder : llvm::reverse(candidates)) {
    const bool isConfigured =
        (holds(folder, "CMakeCache.txt") && !holds(folder, "CMakeLists.txt")) ||
        holds(folder, "meson-private");
    const bool hasDatabase =
        given.contains(std::string(folder)) || holds(folder, "compile_commands.json");
    if (isConfigured || (hasDatabase && !withSources.contains(folder)))
      folders.emplace_back(folder);
  }
  return folders;
}

Copies findCopies(const IncludeGraph& graph, const FileSet& inComponent,
                  const std::vector<std::string>& buildFolders, FileCache& files) {
  FileSet isIncluded(graph.files.size());
  for (const Include& include : graph.includes)
    if (include.target != noId)
      isIncluded[include.target] = true;
  FileSet isOriginal; // A stale copy of a shared header can hide a chain too.
  for (const FileId file : graph.files.ids())
    isOriginal.add(inComponent[file] || (graph.files[file].inProject() &&
                                         !isUnderAny(graph.pathOf(file), buildFolders)));
  const Namesakes originals = namesakesOf(graph, isOriginal);

  Copies copies;
  for (const FileId file : graph.files.ids()) {
    if (inComponent[file] || !isIncluded[file])
      continue;
    const std::string& path = graph.pathOf(file);
    std::multimap<int, FileId, std::greater<>> bySigns;
    for (const std::string_view name : originals.named(nameOf(path))) {
      const FileId original = graph.find(name).value_or(noId);
      const int signs = (isUnderAny(path, buildFolders) ? 1 : 0) +
                        (nameOf(parentOf(path)) == nameOf(parentOf(name)) ? 1 : 0);
      if (signs > 0 && (inComponent[original] || !isOriginal[file]))
        bySigns.emplace(signs + (hashOf(path, files) == hashOf(name, files) ? 1 : 0), original);
    }
    for (const auto& [signs, original] : bySigns)
      if (signs >= 2 && signs == bySigns.begin()->first &&
          mayBeCopy(path, graph.pathOf(original), bySigns.count(signs) == 1, files))
        copies.emplace(file, original);
  }
  return copies;
}

void markGeneratedCopies(IncludeGraph& graph, FileCache& files) {
  std::vector<std::string> folders;
  for (const std::string& build : graph.builds)
    if (const std::string path = withoutDots(joinPath(files.root(), build));
        !isUnder(files.root(), path))
      folders.push_back(files.nameInGraph(path));
  std::vector<FileId> generated;
  for (const std::string& folder : folders)
    for (const File& file : graph.filesStartingWith(folder + "/"))
      if (graph.isCompiled(graph.files.idOf(file)))
        generated.push_back(graph.files.idOf(file));
  if (std::ranges::none_of(generated,
                           [&](FileId file) { return isCFamilySource(graph.pathOf(file)); }))
    return;
  const Namesakes all(graph.projectPaths());
  for (const FileId id : generated) {
    File& copy = graph.files[id];
    const std::string_view whole = stemOf(copy.path);
    for (std::string_view stem = whole; !stem.empty() && copy.original.empty();
         stem = stem.substr(0, stem.find_last_of("_.-") == std::string_view::npos
                                   ? 0
                                   : stem.find_last_of("_.-"))) {
      if (stem == whole && !isCFamilySource(copy.path))
        continue;
      for (const std::string_view original :
           all.named(fmt::format("{}.{}", stem, extensionOf(copy.path))))
        if (copy.original.empty() && !isUnderAny(original, folders) &&
            isMostlyAlike(copy.path, original, files))
          copy.original = original;
    }
  }
}

Diagnostics findOtherCheckouts(const IncludeGraph& graph, const FileSet& inComponent,
                               const std::vector<std::string>& buildFolders, FileCache& files) {
  const Namesakes originals = namesakesOf(graph, inComponent);
  std::map<std::string, std::vector<std::string>> twinsByFolder;
  for (const FileId file : graph.files.ids()) {
    const std::string& path = graph.pathOf(file);
    if (graph.files[file].inProject() || !graph.isCompiled(file) || isUnderAny(path, buildFolders))
      continue;
    for (const std::string_view twin : originals.named(nameOf(path)))
      if (endsWithPath(path, twin))
        twinsByFolder[withoutDots(path.substr(0, path.size() - twin.size()))].emplace_back(twin);
  }
  Diagnostics others;
  for (const auto& [folder, twins] : twinsByFolder)
    if (mirrorsComponents(folder, graph, inComponent, files))
      others.push_back(
          {.message = fmt::format("the build reads {0} from another checkout, {1}, where no rule "
                                  "applies; configure the build here, or give --remap {1}={2}",
                                  someOf(twins), folder, files.root()),
           .details = twins,
           .gap = Gap::OtherCheckout});
  return others;
}

} // namespace incmap::inline scan
