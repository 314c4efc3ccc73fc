#include "doxygen/Docs.h"

#include "doxygen/GraphFile.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

std::vector<std::string_view> sortedLinks(const Picture& picture) {
  std::vector<std::string_view> pages;
  for (const PictureNode& node : picture.nodes)
    if (!node.link.page.empty())
      pages.emplace_back(node.link.page);
  std::ranges::sort(pages);
  return pages;
}

bool haveSameNodes(const Picture& a, const Picture& b) {
  const auto pageOf = [](const PictureNode& node) { return node.link.page; };
  // Graphviz writes each format of a graph in the same order, which spares the sorting.
  return (std::ranges::equal(a.nodes, b.nodes, {}, pageOf, pageOf) ||
          sortedLinks(a) == sortedLinks(b)) &&
         (b.evidence == Evidence::Links || a.nodes.size() == b.nodes.size()) &&
         (b.evidence != Evidence::Edges || a.edges.size() == b.edges.size());
}

/// A diff stands for its new side.
std::vector<Picture> currentPictures(const std::string& path) {
  std::string text = readText(path, limits::docsFileBytes);
  if (isOneOf(extensionOf(path), {"svg", "dot"}) || !isPatch(text)) {
    std::vector<Picture> one;
    one.push_back(readPicture(std::move(text), path));
    return one;
  }
  std::vector<Picture> pictures;
  for (PictureChange& change : readPatch(text, path).changes)
    if (change.after)
      pictures.push_back(std::move(*change.after));
  return pictures;
}

void notePartial(PublishedGraph& graph, const Picture& picture) {
  if (picture.partial)
    graph.defect = fmt::format("it is only part of a graph; {}", damageRemedy);
}

/// `paths` hold one graph, in several formats.
PublishedGraph loadGraph(const std::string& name, const std::vector<std::string>& paths) {
  PublishedGraph graph;
  graph.path = paths.front();
  graph.picture.name = name;
  graph.picture.direction = directionOfGraphName(name);
  std::vector<Picture> pictures;
  for (const std::string& path : paths) {
    graph.path = extensionOf(path) == "map" ? path : graph.path;
    try {
      std::ranges::move(currentPictures(path), std::back_inserter(pictures));
    } catch (const InputError& error) {
      graph.defect = fmt::format("{} {}", nameOf(path), error.what());
    }
  }
  std::ranges::stable_sort(pictures, std::greater(), [](const Picture& picture) {
    return std::tuple(picture.evidence, picture.labelled, picture.direction.has_value());
  });
  for (Picture& picture : pictures) {
    notePartial(graph, picture);
    if (&picture == pictures.data())
      graph.picture = std::move(picture);
    else if (!haveSameNodes(graph.picture, picture))
      graph.dissenting.push_back(std::move(picture));
  }
  return graph;
}

/// A file that someone saved, under any name.
std::vector<PublishedGraph> loadSavedGraphs(const std::string& path) {
  std::vector<PublishedGraph> graphs;
  try {
    for (Picture& picture : currentPictures(path)) {
      if (!isIncludeGraph(picture))
        continue;
      graphs.push_back({path, std::move(picture), {}, ""});
      notePartial(graphs.back(), graphs.back().picture);
    }
  } catch (const InputError& error) {
    const bool meantAsGraph = isOneOf(extensionOf(path), {"map", "svg", "dot"}) ||
                              contains(lowerCase(readText(path, limits::docsFileBytes)), "<map");
    if (meantAsGraph) {
      graphs.push_back({path, {}, {}, fmt::format("{} {}", nameOf(path), error.what())});
      graphs.back().picture.name = stemOf(path);
      graphs.back().picture.direction = directionOfGraphName(stemOf(path));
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
  FolderLoader(const std::string& folder, const Workers& workers) : workers_(workers) {
    docs_.location = folder;
    list(folder, 0);
  }

  Docs load() && {
    loadPages();
    loadGraphs();
    if (!docs_.whole)
      for (const std::string& path : otherFiles_)
        append(docs_.graphs, loadSavedGraphs(path));
    return std::move(docs_);
  }

private:
  /// CREATE_SUBDIRS makes two levels, such as d2/d62.
  void list(const std::string& folder, unsigned depth) {
    for (const FolderEntry& entry : listFolder(folder)) {
      const std::string path = joinPath(folder, entry.name);
      const std::string_view extension = extensionOf(entry.name);
      const std::string name(stemOf(entry.name));
      if (entry.kind == PathKind::Folder) {
        if (depth < 2 && !entry.isSymlink && entry.name.size() == depth + 2 && entry.name[0] == 'd')
          list(path, depth + 1);
      } else if (isOneOf(extension, {"map", "svg", "dot"})) {
        if (directionOfGraphName(name) || isHashedName(name) || isShortName(name))
          graphFiles_[name].push_back(path);
        else if (extension == "map" && !contains(name, "graph") && !name.starts_with("dir_"))
          otherFiles_.push_back(path);
      } else if (isOneOf(extension, {"txt", "diff", "patch"})) {
        otherFiles_.push_back(path);
      } else if (!isOneOf(extension, {"js", "css", "md5", "png", "gif", "jpg", "cmapx", "pdf", "gz",
                                      "xml", "tex"})) {
        docs_.hasListings |= isListingPage(name);
        pageFiles_.try_emplace(name, path);
      }
    }
  }

  std::string readIndex(const std::string& name) {
    const auto index = pageFiles_.find(name);
    if (index == pageFiles_.end() || !isFile(index->second))
      return "";
    std::string html = readText(index->second, limits::docsFileBytes);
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
    return isCFamilyFile(decodePageName(base).name) ||
           (indexed.contains(std::string(name)) && !base.starts_with("dir_"));
  }

  void loadPages() {
    readIndex("index");
    const std::string index = readIndex("files");
    const std::set<std::string> indexed =
        contains(index, "</html>") ? linkedPages(index) : std::set<std::string>();
    std::vector<PublishedPage*> pages;
    for (const auto& [name, path] : pageFiles_) {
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
        const std::string html = readText(page.path, limits::docsFileBytes);
        page.content = readFilePage(html, page.path);
        if (at == 0)
          firstPagesVersion = versionInPage(html);
      } catch (const InputError& error) {
        page.defect = fmt::format("{} {}", nameOf(page.path), error.what());
      }
    });
    docs_.version = docs_.version ? docs_.version : firstPagesVersion;
    std::erase_if(docs_.pages,
                  [](const auto& entry) { return !isFilePage(entry.first, entry.second); });
    takeHeadingsFromListings();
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
            readFilePage(readText(listing->second, limits::docsFileBytes), listing->second).heading;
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
      docs_.graphs[at] = loadGraph(groups[at]->first, groups[at]->second);
    });

    std::map<std::string_view, Direction> shown;
    for (const auto& [name, page] : docs_.pages)
      shown.insert(page.content.graphs.begin(), page.content.graphs.end());
    for (PublishedGraph& graph : docs_.graphs)
      if (const auto found = shown.find(graph.picture.name);
          found != shown.end() && !graph.picture.direction)
        graph.picture.direction = found->second;
    std::erase_if(docs_.graphs, [&](const PublishedGraph& graph) {
      const bool nameless = !graph.defect.empty() && docs_.pages.empty();
      return !isIncludeGraph(graph.picture) && !shown.contains(graph.picture.name) && !nameless;
    });
  }

  const Workers& workers_;
  Docs docs_;
  std::map<std::string, std::vector<std::string>> graphFiles_;
  std::map<std::string, std::string, std::less<>> pageFiles_;
  std::vector<std::string> otherFiles_;
};

Docs loadFolder(const std::string& folder, const Workers& workers) {
  Docs docs = FolderLoader(folder, workers).load();
  if (docs.graphs.empty() && docs.pages.empty() && isFolder(joinPath(folder, "html")))
    docs = FolderLoader(joinPath(folder, "html"), workers).load();
  if (docs.graphs.empty() && docs.pages.empty())
    fail(folder,
         "holds no include graphs and no file pages; name Doxygen's html folder with --docs");
  return docs;
}

/// Before 1.8.15 a file that includes only unlinked names has a map without areas.
void noteEmptyMaps(Docs& docs) {
  const auto hasOnlyLinks = [](const PublishedGraph& graph) {
    return graph.picture.evidence == Evidence::Links && !graph.picture.nodes.empty();
  };
  if (docs.version ? !docs.version->atLeast(8, 15) : std::ranges::any_of(docs.graphs, hasOnlyLinks))
    return;
  for (PublishedGraph& graph : docs.graphs)
    if (graph.defect.empty() && (graph.picture.nodes.empty() ||
                                 std::ranges::any_of(graph.dissenting, [](const Picture& other) {
                                   return other.nodes.empty();
                                 })))
      graph.defect = fmt::format("{} has no areas; {}", nameOf(graph.path), damageRemedy);
}

} // namespace

std::vector<Docs> loadDocs(const std::vector<std::string>& paths, const Workers& workers) {
  std::vector<Docs> all;
  Docs singles;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (kindOf(path) == PathKind::Absent)
      fail(path,
           "no such file or folder; name Doxygen's html folder, or one graph file, with --docs");
    if (!seen.insert(resolvedPath(path)).second)
      continue;
    if (isFolder(path)) {
      all.push_back(loadFolder(path, workers));
      continue;
    }
    const std::vector<PublishedGraph> graphs = loadSavedGraphs(path);
    if (graphs.empty())
      fail(path,
           "holds no include graph; name a *__incl.map, .svg or .dot file, or the html folder");
    for (const PublishedGraph& graph : graphs) // The map and the SVG of one graph are one item.
      if (!directionOfGraphName(graph.picture.name) ||
          std::ranges::none_of(singles.graphs, [&](const PublishedGraph& other) {
            return other.picture.name == graph.picture.name &&
                   parentOf(other.path) == parentOf(path) && other.defect == graph.defect &&
                   haveSameNodes(other.picture, graph.picture);
          }))
        singles.graphs.push_back(graph);
    singles.location = singles.location.empty() ? path : singles.location;
  }
  if (!singles.graphs.empty())
    all.push_back(std::move(singles));
  std::ranges::for_each(all, noteEmptyMaps);
  return all;
}

} // namespace incmap
