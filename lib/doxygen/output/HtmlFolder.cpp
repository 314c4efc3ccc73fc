#include "doxygen/output/HtmlFolder.h"

#include "doxygen/output/GraphFile.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

std::vector<std::string_view> sortedLinks(const PublishedGraph& content) {
  std::vector<std::string_view> pages;
  for (const PublishedNode& node : content.nodes)
    if (!node.link.page.empty())
      pages.emplace_back(node.link.page);
  std::ranges::sort(pages);
  return pages;
}

bool haveSameNodes(const PublishedGraph& a, const PublishedGraph& b) {
  const auto pageOf = [](const PublishedNode& node) { return node.link.page; };
  // Graphviz writes each format of a graph in the same order, which spares the sorting.
  return (std::ranges::equal(a.nodes, b.nodes, {}, pageOf, pageOf) ||
          sortedLinks(a) == sortedLinks(b)) &&
         (b.evidence == Evidence::Links || a.nodes.size() == b.nodes.size()) &&
         (b.evidence != Evidence::Edges || a.edges.size() == b.edges.size());
}

/// A diff stands for its new side.
std::vector<PublishedGraph> currentGraphs(const std::string& path, const SourceTree& tree) {
  const FileContent text = tree.readText(path, limits::docsFileBytes);
  if (isOneOf(extensionOf(path), {"svg", "dot"}) || !isPatch(text)) {
    std::vector<PublishedGraph> one;
    one.push_back(readGraph(text, path));
    return one;
  }
  std::vector<PublishedGraph> contents;
  for (PatchedGraph& change : readPatch(text, path).changes)
    if (change.after)
      contents.push_back(std::move(*change.after));
  return contents;
}

void notePartial(GraphFiles& graph, const PublishedGraph& content) {
  if (content.partial)
    graph.defect = fmt::format("it is only part of a graph; {}", damageRemedy);
}

bool hasUnresolvedLinks(const PublishedGraph& content) {
  return std::ranges::any_of(content.nodes,
                             [](const PublishedNode& node) { return node.link.marked; });
}

/// `paths` hold one graph, in several formats.
GraphFiles loadGraph(const std::string& name, const std::vector<std::string>& paths,
                     bool isInWholeFolder, const SourceTree& tree) {
  GraphFiles graph;
  graph.path = paths.front();
  graph.content.name = name;
  graph.content.direction = directionOfGraphName(name);
  std::vector<PublishedGraph> contents;
  for (const std::string& path : paths) {
    graph.path = extensionOf(path) == "map" ? path : graph.path;
    try {
      std::ranges::move(currentGraphs(path, tree), std::back_inserter(contents));
      // Doxygen resolves them last, and not at all in a graph that it takes from its cache.
      if (isInWholeFolder && extensionOf(path) == "svg" && hasUnresolvedLinks(contents.back()))
        fail(path, "has links that Doxygen never finished; {}", damageRemedy);
    } catch (const InputError& error) {
      graph.defect = fmt::format("{} {}", nameOf(path), error.what());
    }
  }
  std::ranges::stable_sort(contents, std::greater(), [](const PublishedGraph& content) {
    return std::tuple(content.evidence, content.labelled, content.direction.has_value());
  });
  for (PublishedGraph& content : contents) {
    notePartial(graph, content);
    if (&content == contents.data())
      graph.content = std::move(content);
    else if (!haveSameNodes(graph.content, content))
      graph.dissenting.push_back(std::move(content));
  }
  return graph;
}

/// A file that someone saved, under any name.
std::vector<GraphFiles> loadSavedGraphs(const std::string& path, const SourceTree& tree) {
  std::vector<GraphFiles> graphs;
  try {
    for (PublishedGraph& content : currentGraphs(path, tree)) {
      if (!isIncludeGraph(content))
        continue;
      graphs.push_back({path, std::move(content), {}, ""});
      notePartial(graphs.back(), graphs.back().content);
    }
  } catch (const InputError& error) {
    const bool meantAsGraph =
        isOneOf(extensionOf(path), {"map", "svg", "dot"}) ||
        contains(lowerCase(replaceAll(tree.readBytes(path, limits::docsFileBytes), {"\0", 1}, "")),
                 "<map");
    if (meantAsGraph) {
      graphs.push_back({path, {}, {}, fmt::format("{} {}", nameOf(path), error.what())});
      graphs.back().content.name = stemOf(path);
      graphs.back().content.direction = directionOfGraphName(stemOf(path));
    }
  }
  return graphs;
}

/// The page of a file without an extension has a name like any other page's, so its title must
/// agree.
bool isFilePage(std::string_view name, const PublishedPage& page) {
  const std::string_view base = withoutSourceSuffix(name);
  if (contains(base, "_8") || isShortName(base) || isHashedName(base))
    return !page.defect.empty() || !page.content.title.empty();
  return lowerCase(nameOf(decodePageName(base).name)) == lowerCase(nameOf(page.content.title));
}

class FolderLoader {
public:
  FolderLoader(const std::string& folder, const SourceTree& tree, const Workers& workers)
      : tree_(tree), workers_(workers) {
    docs_.location = folder;
    list("");
  }

  PublishedDocs load() && {
    loadPages();
    loadGraphs();
    if (!docs_.whole)
      for (const std::string& path : otherFiles_)
        llvm::append_range(docs_.graphs, loadSavedGraphs(path, tree_));
    return std::move(docs_);
  }

private:
  void list(const std::string& below) {
    const std::string folder = below.empty() ? docs_.location : joinPath(docs_.location, below);
    const FolderListing listing = tree_.listFolder(folder);
    if (listing.error)
      fail(folder, "cannot read the folder: {}; check its permissions", listing.error.message());
    for (const FolderEntry& entry : listing.entries) {
      const std::string_view extension = extensionOf(entry.name);
      if (entry.kind != PathKind::Folder &&
          isOneOf(extension,
                  {"js", "css", "md5", "png", "gif", "jpg", "cmapx", "pdf", "gz", "xml", "tex"}))
        continue;
      const std::string path = joinPath(folder, entry.name);
      const std::string name(stemOf(entry.name));
      if (entry.kind == PathKind::Folder) {
        if (!entry.isSymlink && isOutputSubfolder(joinPath(below, entry.name)) &&
            !isHtmlFolder(path, tree_)) // Other docs, in a folder such as db.
          list(joinPath(below, entry.name));
      } else if (isOneOf(extension, {"map", "svg", "dot"})) {
        if (directionOfGraphName(name) || isHashedName(name) || isShortName(name))
          graphFiles_[name].push_back(path);
        else if (extension == "map" && !contains(name, "graph") && !name.starts_with("dir_"))
          otherFiles_.push_back(path);
      } else if (isOneOf(extension, {"txt", "diff", "patch"})) {
        otherFiles_.push_back(path);
      } else {
        docs_.hasListings |= isListingPage(name);
        pageFiles_.try_emplace(name, path);
      }
    }
  }

  FileContent readIndex(const std::string& name) {
    const auto index = pageFiles_.find(name);
    if (index == pageFiles_.end() || !tree_.isFile(index->second))
      return {};
    const FileContent html = tree_.readText(index->second, limits::docsFileBytes);
    docs_.whole = true;
    if (!docs_.version)
      docs_.version = versionInPage(html);
    return html;
  }

  bool mayBeFilePage(std::string_view name, const std::set<std::string>& indexed) const {
    const std::string base(withoutSourceSuffix(name));
    if (base != name && pageFiles_.contains(base) && (indexed.empty() || indexed.contains(base)))
      return false;
    if (isShortName(base) || isHashedName(base))
      return indexed.empty() || indexed.contains(std::string(name));
    return isCFamilyFile(decodePageName(base).name) || (indexed.empty() && contains(base, "_8")) ||
           (indexed.contains(std::string(name)) && !base.starts_with("dir_"));
  }

  void loadPages() {
    // A layout file can do away with both indexes.
    docs_.whole = !pageFiles_.empty() && isHtmlFolder(docs_.location, tree_);
    readIndex("index");
    const FileContent index = readIndex("files");
    // A footer of the project's own may lack the closing tag.
    const bool isComplete = contains(index, "</html>") || contains(index, "<!-- contents -->");
    const std::set<std::string> indexed = isComplete ? linkedPages(index) : std::set<std::string>();
    docs_.extractsAll = extractAllInIndex(index);
    std::vector<PublishedPage*> pages;
    for (const auto& [name, path] : pageFiles_) {
      if (isListingPage(name) && (indexed.empty() || indexed.contains(name)))
        docs_.listings.emplace(withoutSourceSuffix(name), path);
      if (mayBeFilePage(name, indexed)) {
        pages.push_back(&docs_.pages[name]);
        pages.back()->path = path;
        pages.back()->leftover = !indexed.empty() && !indexed.contains(name);
      }
    }
    std::optional<DoxygenVersion> firstPagesVersion;
    workers_.run("reading pages", pages.size(), [&](size_t at, unsigned) {
      PublishedPage& page = *pages[at];
      try {
        const FileContent html = tree_.readText(page.path, limits::docsFileBytes);
        page.content = readFilePage(html, page.path);
        if (at == 0)
          firstPagesVersion = versionInPage(html);
      } catch (const InputError& error) {
        page.defect = fmt::format("{} {}", nameOf(page.path), error.what());
      }
    });
    docs_.version = docs_.version ? docs_.version : firstPagesVersion;
    for (const PublishedPage* page : pages)
      if (!page->defect.empty() && !page->leftover)
        noteIfUnread(page->path);
    for (const auto& [name, path] : docs_.listings)
      if (const PathStatus found = tree_.status(path);
          found.kind != PathKind::File || found.size > limits::docsFileBytes)
        noteIfUnread(path);
    std::erase_if(docs_.pages,
                  [](const auto& entry) { return !isFilePage(entry.first, entry.second); });
    takeHeadingsFromListings();
  }

  void noteIfUnread(const std::string& path) {
    try {
      tree_.readBytes(path, limits::docsFileBytes);
    } catch (const InputError& error) {
      docs_.unread[path] = fmt::format("{} {}", nameOf(path), error.what());
    }
  }

  /// With FULL_PATH_NAMES = NO, newer releases give the folders of namesakes only on their
  /// listings.
  void takeHeadingsFromListings() {
    std::map<std::string, unsigned> uses;
    for (const auto& [name, page] : docs_.pages)
      ++uses[page.content.title];
    for (auto& [name, page] : docs_.pages) {
      const auto listing = pageFiles_.find(name + std::string(sourceSuffix));
      if (!isShortName(name) || !page.defect.empty() || uses[page.content.title] < 2 ||
          listing == pageFiles_.end())
        continue;
      try {
        page.content.heading =
            readFilePage(tree_.readText(listing->second, limits::docsFileBytes), listing->second)
                .heading;
      } catch (const InputError& error) {
        page.defect = fmt::format("{} {}", nameOf(listing->second), error.what());
      }
    }
  }

  void loadGraphs() {
    std::vector<const decltype(graphFiles_)::value_type*> groups;
    groups.reserve(graphFiles_.size());
    for (const auto& group : graphFiles_)
      groups.push_back(&group);
    docs_.graphs.resize(groups.size());
    workers_.run("reading graphs", groups.size(), [&](size_t at, unsigned) {
      docs_.graphs[at] = loadGraph(groups[at]->first, groups[at]->second, docs_.whole, tree_);
    });

    std::map<std::string_view, Direction> shown;
    for (const auto& [name, page] : docs_.pages)
      shown.insert(page.content.graphs.begin(), page.content.graphs.end());
    for (GraphFiles& graph : docs_.graphs)
      if (const auto found = shown.find(graph.content.name);
          found != shown.end() && !graph.content.direction)
        graph.content.direction = found->second;
    std::erase_if(docs_.graphs, [&](const GraphFiles& graph) {
      const bool nameless = !graph.defect.empty() && docs_.pages.empty();
      return !isIncludeGraph(graph.content) && !shown.contains(graph.content.name) && !nameless;
    });
  }

  const SourceTree& tree_;
  const Workers& workers_;
  PublishedDocs docs_;
  std::map<std::string, std::vector<std::string>> graphFiles_;
  std::map<std::string, std::string, std::less<>> pageFiles_;
  std::vector<std::string> otherFiles_;
};

/// As in a checkout of a pages branch, or in Doxygen's OUTPUT_DIRECTORY.
std::vector<std::string> findHtmlFoldersBelow(const std::string& folder, const SourceTree& tree) {
  constexpr unsigned deepest = 4;
  std::vector<std::string> found;
  std::vector<std::string> level{folder};
  for (unsigned depth = 0; depth < deepest && found.empty(); ++depth)
    for (const std::string& parent : std::exchange(level, {}))
      for (const FolderEntry& entry : tree.listFolder(parent).entries)
        if (const std::string path = joinPath(parent, entry.name);
            entry.kind == PathKind::Folder && !entry.isSymlink && entry.name[0] != '.')
          (isHtmlFolder(path, tree) ? found : level).push_back(path);
  return found;
}

PublishedDocs loadFolder(const std::string& folder, const SourceTree& tree,
                         const Workers& workers) {
  PublishedDocs docs = FolderLoader(folder, tree, workers).load();
  const auto isEmpty = [&] { return docs.graphs.empty() && docs.pages.empty(); };
  if (isEmpty() && tree.isFolder(joinPath(folder, "html")))
    docs = FolderLoader(joinPath(folder, "html"), tree, workers).load();
  const std::vector<std::string> below =
      isEmpty() ? findHtmlFoldersBelow(folder, tree) : std::vector<std::string>();
  if (below.size() > 1)
    fail(folder, "holds several sets of docs; name one of {} with --docs", someOf(below));
  if (below.size() == 1)
    docs = FolderLoader(below.front(), tree, workers).load();
  if (isEmpty())
    fail(folder,
         "holds no include graphs and no file pages; name Doxygen's html folder with --docs");
  return docs;
}

/// In old releases a file that includes only unlinked names has a map without areas.
void noteEmptyMaps(PublishedDocs& docs) {
  const auto hasOnlyLinks = [](const GraphFiles& graph) {
    return graph.content.evidence == Evidence::Links && !graph.content.nodes.empty();
  };
  if (docs.version ? !Release(*docs.version).mapsShowUnlinkedNodes
                   : std::ranges::any_of(docs.graphs, hasOnlyLinks))
    return;
  for (GraphFiles& graph : docs.graphs)
    if (graph.defect.empty() &&
        (graph.content.nodes.empty() ||
         std::ranges::any_of(graph.dissenting,
                             [](const PublishedGraph& other) { return other.nodes.empty(); })))
      graph.defect = fmt::format("{} has no areas; {}", nameOf(graph.path), damageRemedy);
}

} // namespace

bool isHtmlFolder(const std::string& folder, const SourceTree& tree) {
  return std::ranges::any_of(
      htmlFolderMarks, [&](std::string_view name) { return tree.isFile(joinPath(folder, name)); });
}

PublishedDocs loadHtmlFolder(const std::string& folder, const SourceTree& tree,
                             const Workers& workers) {
  PublishedDocs docs = FolderLoader(folder, tree, workers).load();
  noteEmptyMaps(docs);
  return docs;
}

std::vector<PublishedDocs> loadDocs(const std::vector<std::string>& paths, const SourceTree& tree,
                                    const Workers& workers) {
  std::vector<PublishedDocs> all;
  PublishedDocs singles;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (tree.isAbsent(path))
      fail(path,
           "no such file or folder; name Doxygen's html folder, or one graph file, with --docs");
    if (!seen.insert(tree.resolvedPath(path)).second)
      continue;
    if (tree.isFolder(path)) {
      all.push_back(loadFolder(path, tree, workers));
      continue;
    }
    const std::vector<GraphFiles> graphs = loadSavedGraphs(path, tree);
    if (graphs.empty())
      fail(path,
           "holds no include graph; name a *__incl.map, .svg or .dot file, or the html folder");
    for (const GraphFiles& graph : graphs) // The map and the SVG of one graph are one item.
      if (!directionOfGraphName(graph.content.name) ||
          std::ranges::none_of(singles.graphs, [&](const GraphFiles& other) {
            return other.content.name == graph.content.name &&
                   parentOf(other.path) == parentOf(path) && other.defect == graph.defect &&
                   haveSameNodes(other.content, graph.content);
          }))
        singles.graphs.push_back(graph);
    singles.location = singles.location.empty() ? path : singles.location;
  }
  if (!singles.graphs.empty())
    all.push_back(std::move(singles));
  std::ranges::for_each(all, noteEmptyMaps);
  return all;
}

} // namespace incmap::inline doxygen
