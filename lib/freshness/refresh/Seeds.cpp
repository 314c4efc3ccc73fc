#include "freshness/refresh/Seeds.h"

#include "doxygen/config/PageNames.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>

#include <filesystem>
#include <mutex>

namespace incmap::inline freshness {
namespace {

namespace fs = std::filesystem;
using Graphs = std::map<std::string, std::vector<std::string>>;

/// Those that have a .md5 file.
Graphs graphsIn(const std::string& folder, const SourceTree& tree) {
  Graphs graphs;
  TreeListing listing = tree.listTree(folder, isOutputSubfolder);
  for (std::string& path : listing.files)
    if (!mayHoldReferences(path))
      graphs[graphPathOf(path)].push_back(std::move(path));
  std::erase_if(graphs, [](const auto& graph) {
    return !llvm::is_contained(graph.second, graph.first + ".md5");
  });
  return graphs;
}

/// The graphs that lack an image, or have a file that is not whole.
std::set<std::string> findDamaged(const Graphs& graphs, const std::string& folder,
                                  const SourceTree& tree, const Workers& workers) {
  std::vector<const Graphs::value_type*> all;
  for (const auto& graph : graphs)
    all.push_back(&graph);
  const auto isWhole = [&](const std::string& path) {
    const std::optional<FileContent> content = readIfPossible(joinPath(folder, path), tree);
    return content && isWholeGraphFile(path, *content);
  };
  std::set<std::string> damaged;
  std::mutex lock;
  workers.run("examining graphs", all.size(), [&](size_t index, unsigned) {
    const auto& [graph, files] = *all[index];
    if (std::ranges::any_of(files, isPicture) && std::ranges::all_of(files, isWhole))
      return;
    const std::scoped_lock guard(lock);
    damaged.insert(graph);
  });
  return damaged;
}

} // namespace

std::string graphPathOf(std::string_view path) {
  llvm::StringRef graph = path;
  if (!graph.consume_back(".dot.cmapx") && !graph.consume_back("_org.svg"))
    graph = graph.rsplit('.').first;
  return graph.str();
}

bool isWholeGraphFile(std::string_view path, std::string_view bytes) {
  const std::string_view extension = extensionOf(path);
  if (extension == "png")
    return bytes.starts_with("\x89PNG") && bytes.ends_with("IEND\xAE\x42\x60\x82");
  if (extension == "svg")
    return trimmed(bytes).ends_with("</svg>") && !contains(bytes, "href=\"$");
  if (extension == "map")
    return trimmed(bytes).ends_with("</map>");
  if (extension == "jpg")
    return bytes.ends_with("\xFF\xD9");
  return extension == "gif" ? bytes.ends_with(';') : !bytes.empty();
}

Seeds::Seeds(const std::string& from, std::string to, const std::set<std::string>& unsound,
             bool withDotText, const SourceTree& tree, const Workers& workers)
    : from_(from), to_(std::move(to)), tree_(tree), workers_(workers),
      graphs_(graphsIn(from, tree)) {
  const std::set<std::string> damaged = findDamaged(graphs_, from, tree, workers);
  std::erase_if(graphs_, [&](const auto& graph) {
    // Doxygen does not write the dot text of a graph that it skips.
    return damaged.contains(graph.first) || unsound.contains(std::string(nameOf(graph.first))) ||
           (withDotText && !llvm::is_contained(graph.second, graph.first + ".dot"));
  });
  std::vector<std::string> paths;
  fs::create_directories(to_);
  for (auto& [graph, files] : graphs_) {
    if (!withDotText)
      std::erase(files, graph + ".dot");
    llvm::append_range(paths, files);
    fs::create_directories(parentOf(joinPath(to_, graph)));
  }
  // Copies and not links, as dot writes into a file that exists.
  workers.run("copying graphs", paths.size(), [&](size_t index, unsigned) {
    const std::string old = joinPath(from_, paths[index]);
    const std::string copy = joinPath(to_, paths[index]);
    fs::copy_file(old, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    fs::last_write_time(copy, fs::last_write_time(old));
  });
}

bool Seeds::isUntouched(const std::string& path) const {
  return tree_.isFile(joinPath(to_, path)) &&
         fs::last_write_time(joinPath(to_, path)) == fs::last_write_time(joinPath(from_, path));
}

size_t Seeds::prune(const References& references) const {
  std::set<std::string_view> shown;
  for (const FileReference& reference : references)
    if (reference.isShown())
      shown.insert(reference.target);
  size_t reused = 0;
  for (const auto& [graph, files] : graphs_) {
    const auto isShownAs = [&](std::string_view extension) {
      return shown.contains(fmt::format("{}.{}", graph, extension));
    };
    const bool isInUse = std::ranges::any_of(std::array{"png", "svg", "gif", "jpg"}, isShownAs);
    const bool isReused = isInUse && isUntouched(graph + ".md5");
    reused += isReused ? 1 : 0;
    for (const std::string& path : files)
      if (isUntouched(path) && (!isReused || (isPicture(path) && !isShownAs(extensionOf(path)))))
        fs::remove(joinPath(to_, path));
    std::error_code notEmpty;
    for (std::string_view below = parentOf(graph); !below.empty(); below = parentOf(below))
      fs::remove(joinPath(to_, below), notEmpty);
  }
  return reused;
}

size_t Seeds::requireSoundGraphs(const std::string& docs) const {
  Graphs graphs = graphsIn(to_, tree_);
  const size_t count = graphs.size();
  std::erase_if(graphs, [&](const auto& graph) { // The seeds were examined before the run.
    const auto seed = graphs_.find(graph.first);
    return seed != graphs_.end() && std::ranges::any_of(graph.second, isPicture) &&
           std::ranges::all_of(graph.second, [&](const std::string& path) {
             return llvm::is_contained(seed->second, path) && isUntouched(path);
           });
  });
  if (const std::set<std::string> damaged = findDamaged(graphs, to_, tree_, workers_);
      !damaged.empty())
    fail(docs,
         "is unchanged, because Doxygen did not draw {} whole; check Graphviz, and the space on "
         "the disk",
         someOf({damaged.begin(), damaged.end()}));
  return count;
}

} // namespace incmap::inline freshness
