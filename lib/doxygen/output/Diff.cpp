#include "doxygen/output/Diff.h"

#include "doxygen/output/FileIndex.h"
#include "doxygen/output/GraphFile.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/files/SourceTree.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

/// Nodes and edges by what identifies them, with repeats where nodes are nameless.
struct Parts {
  std::vector<std::string> nodes;
  std::vector<std::pair<std::string, std::string>> edges;
};

/// Gives each side's nodes keys that are equal where the nodes are.
class Namer {
public:
  /// Numbered pages mean nothing from run to run, so `docs` may be given to look up their titles.
  Parts partsOf(const PublishedGraph& content, bool useLabels, bool linksOnly,
                const PublishedDocs* docs) {
    std::vector<std::string> keys;
    Parts parts;
    for (const PublishedNode& node : content.nodes) {
      const bool isRoot = keys.empty() && content.hasRoot();
      std::string key = isRoot ? "root"
                        : node.link.page.empty()
                            ? ""
                            : "page " + titleOf(std::string(node.link.page), docs);
      if (key.empty() && useLabels)
        key = "label " + std::string(node.label);
      if (!key.empty())
        names_[key] = {std::string(node.link.href),
                       std::string(isRoot ? content.title : node.label)};
      if (!isRoot && (!linksOnly || !node.link.page.empty()))
        parts.nodes.push_back(key);
      keys.push_back(std::move(key));
    }
    for (const auto& [from, to] : content.edges)
      parts.edges.emplace_back(keys[from], keys[to]);
    std::ranges::sort(parts.nodes);
    std::ranges::sort(parts.edges);
    return parts;
  }

  NodeName nameOfKey(const std::string& key) const {
    return key.empty() ? NodeName() : names_.at(key);
  }

private:
  static std::string titleOf(const std::string& page, const PublishedDocs* docs) {
    if (docs == nullptr || !isShortName(withoutSourceSuffix(page)))
      return page;
    const auto known = docs->pages.find(page);
    return known != docs->pages.end() ? known->second.content.title + known->second.content.heading
                                      : page;
  }

  std::map<std::string, NodeName> names_;
};

struct Side {
  const PublishedGraph* content = nullptr; // Null if this side lacks the graph.
  const PublishedDocs* docs = nullptr;
};

GraphChange diffGraphs(Side before, Side after) {
  const PublishedGraph& either = after.content != nullptr ? *after.content : *before.content;
  const PublishedGraph& other = before.content != nullptr ? *before.content : either;
  const Evidence evidence = std::min(either.evidence, other.evidence);
  const bool useLabels = either.labelled && other.labelled;
  Namer namer;
  const auto partsOf = [&](Side side) {
    return side.content != nullptr
               ? namer.partsOf(*side.content, useLabels, evidence == Evidence::Links, side.docs)
               : Parts();
  };
  const Parts old = partsOf(before);
  const Parts now = partsOf(after);

  GraphChange change{either.title.empty() ? decodePageName(pageOfGraphName(either.name)).name
                                          : either.title,
                     either.direction.value_or(Direction::Includes), either.name};
  for (const std::string& key : without(now.nodes, old.nodes))
    change.addedNodes.push_back(namer.nameOfKey(key));
  for (const std::string& key : without(old.nodes, now.nodes))
    change.removedNodes.push_back(namer.nameOfKey(key));
  if (evidence != Evidence::Edges || either.partial || other.partial)
    return change;
  for (const auto& [from, to] : without(now.edges, old.edges))
    change.addedEdges.emplace_back(namer.nameOfKey(from), namer.nameOfKey(to));
  for (const auto& [from, to] : without(old.edges, now.edges))
    change.removedEdges.emplace_back(namer.nameOfKey(from), namer.nameOfKey(to));
  return change;
}

/// A page's list is a graph of one level.
PublishedGraph graphOfPage(const std::string& name, const FilePage& page) {
  PublishedGraph content{name,        page.title, Direction::Includes, Evidence::Edges,
                         true,        false,      {{1, {}, ""}},       {},
                         page.strings};
  for (const PageInclude& include : page.includes) {
    content.edges.emplace_back(0, content.nodes.size());
    content.nodes.push_back({0, include.link, content.strings.keep(include.spelling)});
    content.nodes.back().link.page = withoutSourceSuffix(include.link.page);
  }
  return content;
}

using Key = std::pair<std::string, Direction>;

/// The current graphs of a folder and, to make up for what maps hide, its pages' lists.
struct Folder {
  PublishedDocs docs;
  std::map<Key, const GraphFiles*> graphs = {};
  std::map<Key, PublishedGraph> lists = {};
};

void indexFolder(Folder& folder, Diagnostics& unreadable, std::set<Key>& damaged) {
  const FileIndex index = indexFiles(folder.docs);
  for (size_t at = 0; at < folder.docs.graphs.size(); ++at) {
    const GraphFiles& graph = folder.docs.graphs[at];
    const PublishedGraph& content = graph.content;
    const std::string& owner = index.ownerOf[at];
    const Key key{isShortName(content.name) ? content.title
                  : owner.empty()           ? content.name
                                            : owner,
                  content.direction.value_or(Direction::Includes)};
    if (!graph.defect.empty()) {
      unreadable.push_back({Severity::Warning, "not compared: " + graph.defect, graph.path});
      damaged.insert(key);
    } else if (!index.isLeftover[at]) {
      folder.graphs[key] = &graph;
    }
  }
  for (const auto& [name, page] : folder.docs.pages) {
    const Key key{isShortName(name) ? page.content.title : name, Direction::Includes};
    if (!page.defect.empty()) {
      unreadable.push_back({Severity::Warning, "not compared: " + page.defect, page.path});
      damaged.insert(key);
    } else if (!page.leftover && !isListingPage(name)) {
      folder.lists[key] = graphOfPage(name, page.content);
    }
  }
}

DocsChange diffFolders(Folder before, Folder after) {
  DocsChange result;
  std::set<Key> damaged;
  indexFolder(before, result.unreadable, damaged);
  indexFolder(after, result.unreadable, damaged);
  const bool byPages = before.graphs.empty() || after.graphs.empty();
  std::set<Key> keys;
  for (const Folder* folder : {&before, &after}) {
    for (const auto& entry : folder->graphs)
      keys.insert(entry.first);
    for (const auto& entry : folder->lists)
      if (byPages)
        keys.insert(entry.first);
  }
  for (const Key& key : keys) {
    const auto graphIn = [&](const Folder& folder) {
      return Side{folder.graphs.contains(key) ? &folder.graphs.at(key)->content : nullptr,
                  &folder.docs};
    };
    const auto listIn = [&](const Folder& folder) {
      return Side{folder.lists.contains(key) ? &folder.lists.at(key) : nullptr, &folder.docs};
    };
    const bool hasLists = before.lists.contains(key) && after.lists.contains(key);
    const bool pagesOnly = byPages && !before.lists.empty() && !after.lists.empty();
    if (damaged.contains(key) ||
        (pagesOnly && !before.lists.contains(key) && !after.lists.contains(key)))
      continue;
    const Side old = pagesOnly ? listIn(before) : graphIn(before);
    const Side now = pagesOnly ? listIn(after) : graphIn(after);
    if (old.content == nullptr && now.content == nullptr)
      continue;
    GraphChange change = diffGraphs(old, now);
    const PublishedGraph& either = now.content != nullptr ? *now.content : *old.content;
    if (hasLists && !either.labelled && (either.evidence != Evidence::Edges || change.isEmpty())) {
      GraphChange listed = diffGraphs(listIn(before), listIn(after));
      change.addedEdges = std::move(listed.addedEdges);
      change.removedEdges = std::move(listed.removedEdges);
    }
    ++result.compared;
    if (!change.isEmpty())
      result.graphs.push_back(std::move(change));
  }
  return result;
}

void sortChanges(DocsChange& result) {
  std::ranges::sort(result.graphs, {}, [](const GraphChange& change) {
    return std::tie(change.file, change.kind, change.name);
  });
}

PublishedGraph readOne(const std::string& path, const SourceTree& tree) {
  std::vector<PublishedGraph> contents = readGraphFile(path, tree);
  if (contents.size() != 1)
    fail(path, "is a diff, not one graph; give it to incmap diff by itself");
  if (contents.front().partial || contents.front().nodes.empty())
    fail(path, "is not a whole graph; {}", damageRemedy);
  return std::move(contents.front());
}

} // namespace

DocsChange diffPaths(const std::string& before, const std::string& after, const SourceTree& tree,
                     const Workers& workers) {
  DocsChange result;
  if (tree.isFolder(before) && tree.isFolder(after)) {
    result = diffFolders({std::move(loadDocs({before}, tree, workers).front())},
                         {std::move(loadDocs({after}, tree, workers).front())});
  } else {
    const PublishedGraph old = readOne(before, tree);
    const PublishedGraph now = readOne(after, tree);
    result.compared = 1;
    if (GraphChange change = diffGraphs({&old}, {&now}); !change.isEmpty())
      result.graphs.push_back(std::move(change));
  }
  sortChanges(result);
  return result;
}

DocsChange diffPatch(const std::string& path, const SourceTree& tree) {
  const FileContent text = tree.readText(path, limits::docsFileBytes);
  if (!isPatch(text))
    fail(path, "is not a unified diff; to compare two graphs or folders, name both");
  const Patch patch = readPatch(text, path);
  DocsChange result;
  std::map<std::string, std::pair<int, GraphChange>> richest; // A graph's map and SVG are one item.
  for (const PatchedGraph& sides : patch.changes) {
    const PublishedGraph& either =
        sides.after ? *sides.after : sides.before.value(); // NOLINT(*-optional-access)
    const int richness = (either.partial ? 0 : 2) + (either.labelled ? 1 : 0);
    const auto known = richest.find(joinPath(sides.folder, either.name));
    if (known == richest.end() || known->second.first < richness)
      richest[joinPath(sides.folder, either.name)] = {
          richness, diffGraphs({sides.before ? &*sides.before : nullptr},
                               {sides.after ? &*sides.after : nullptr})};
  }
  result.compared = richest.size();
  for (auto& [name, entry] : richest)
    if (!entry.second.isEmpty())
      result.graphs.push_back(std::move(entry.second));
  for (const std::string& name : patch.unreadable)
    if (!richest.contains(joinPath(parentOf(name), stemOf(name))) &&
        !stemOf(name).ends_with("_org"))
      result.unreadable.push_back(
          {Severity::Warning, fmt::format("not compared: the diff shows too little of {}", name),
           path});
  sortChanges(result);
  return result;
}

} // namespace incmap::inline doxygen
