#include "doxygen/output/ToIncludeGraph.h"

#include "doxygen/output/FileMatcher.h"
#include "graph/GraphBuilder.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

/// No setting tells how Doxygen treated capitals, so they count for nothing.
FileMatcher matcherInLowerCase(const std::vector<std::string>& sources, const std::string& root) {
  std::vector<FileMatcher::Candidate> candidates;
  candidates.reserve(sources.size());
  for (const std::string& source : sources)
    candidates.push_back({lowerCase(joinPath(root, source))});
  return {std::move(candidates), lowerCase(root), /*caseSensitive=*/false};
}

class Converter {
public:
  Converter(GraphBuilder& builder, const std::string& root, const SourceTree& tree,
            MapChains* chains)
      : builder_(builder), chains_(chains), root_(root), sources_(tree.listSources(root).files),
        matcher_(matcherInLowerCase(sources_, root)) {}

  void add(const PublishedDocs& docs, Diagnostics& unreadable) {
    index_ = indexFiles(docs);
    files_.clear();
    const bool hasLists = addPages(docs);
    for (const auto& [name, page] : docs.pages)
      if (!page.defect.empty() && !page.leftover)
        unreadable.push_back(
            {Severity::Warning, "not audited: " + page.defect, shortenPath(page.path, root_)});
    const bool hasIncludeGraphs = std::ranges::any_of(docs.graphs, [](const GraphFiles& graph) {
      return graph.content.direction != Direction::IncludedBy;
    });
    for (size_t position = 0; position < docs.graphs.size(); ++position) {
      const GraphFiles& graph = docs.graphs[position];
      const PublishedGraph& content = graph.content;
      if (!graph.defect.empty())
        unreadable.push_back(
            {Severity::Warning, "not audited: " + graph.defect, shortenPath(graph.path, root_)});
      else if (!index_.isLeftover[position] &&
               (content.direction != Direction::IncludedBy || !hasIncludeGraphs))
        addGraph(content, index_.ownerOf[position], hasLists);
    }
  }

private:
  FileId fileNamed(const std::string& title, std::string_view page) {
    std::string name = title.empty() ? decodePageName(page).name : replaceAll(title, "\\", "/");
    if (const std::vector<size_t> found =
            matcher_.match({.page = std::string(page), .title = lowerCase(name)});
        found.size() == 1)
      name = sources_[found.front()];
    else if (title.empty())
      name = nameOf(name);
    name.erase(0, isAbsolute(name) ? 1 : 0);
    return names_.try_emplace(builder_.addFile(name), name).first->first;
  }

  FileId fileOf(std::string_view link) {
    const std::string page(withoutSourceSuffix(link));
    const auto [known, isNew] = files_.try_emplace(page);
    if (isNew) {
      const auto named = index_.byPage.find(page);
      known->second = fileNamed(named != index_.byPage.end() ? named->second.title : "", page);
    }
    return known->second;
  }

  /// The docs give no line, and a spelling counts only for a header that they do not link.
  void connect(FileId from, FileId to, std::string_view spelling = "") {
    if (from != noId && (to != noId || !spelling.empty()))
      builder_.addInclude({.file = from,
                           .spelling = std::string(to != noId ? "" : spelling),
                           .target = to,
                           .compiled = false});
  }

  bool addPages(const PublishedDocs& docs) {
    bool any = false;
    for (const auto& [name, page] : docs.pages) {
      for (const PageInclude& include :
           page.leftover ? std::vector<PageInclude>() : page.content.includes) {
        connect(fileOf(name), include.link.page.empty() ? noId : fileOf(include.link.page),
                include.spelling);
        any = true;
      }
    }
    return any;
  }

  void addChains(const std::vector<LikelyParent>& parents, const std::vector<FileId>& files) {
    for (NodeIndex node = 1; node < parents.size(); ++node) {
      MapChain chain;
      NodeIndex at = node;
      for (; at != 0 && files[at] != noId && chain.files.size() < parents.size();
           at = parents[at].node) {
        chain.files.push_back(names_.at(files[at]));
        chain.isProven &= parents[at].isProven;
      }
      if (at != 0)
        continue;
      chain.files.push_back(names_.at(files[0]));
      std::ranges::reverse(chain.files);
      chains_->try_emplace({chain.files.front(), chain.files.back()}, chain);
    }
  }

  void addGraph(const PublishedGraph& content, const std::string& owner, bool hasLists) {
    const FileId root = owner.empty() ? fileNamed(content.title, "") : fileOf(owner);
    const bool backwards = content.direction == Direction::IncludedBy;
    std::vector<FileId> files;
    files.reserve(content.nodes.size());
    for (const PublishedNode& node : content.nodes)
      files.push_back(files.empty() && content.hasRoot() ? root
                      : node.link.page.empty()           ? FileId()
                                                         : fileOf(node.link.page));
    for (const auto& [from, to] :
         content.evidence == Evidence::Edges ? content.edges : provenEdges(content))
      connect(files[backwards ? to : from], files[backwards ? from : to], content.nodes[to].label);

    const auto isOnlyListed = [](const PublishedNode& node) {
      return isListingPage(node.link.page);
    };
    if (content.evidence == Evidence::Edges ||
        (hasLists && std::ranges::none_of(content.nodes, isOnlyListed)))
      return;
    if (chains_ != nullptr && !backwards)
      addChains(likelyParents(content), files);
    // The name sorts by node number, which lets the audit find the first node of a component.
    for (size_t node = content.hasRoot() ? 1 : 0; node < files.size(); ++node) {
      if (files[node] == noId)
        continue;
      const FileId unknown = builder_.addFile(fmt::format(
          "{}{} {:06}", unknownFilePrefix, content.name + content.title, content.nodes[node].id));
      connect(backwards ? files[node] : root, unknown);
      connect(unknown, backwards ? root : files[node]);
    }
  }

  GraphBuilder& builder_;
  MapChains* chains_;
  std::map<FileId, std::string> names_;
  const std::string& root_;
  const std::vector<std::string> sources_;
  const FileMatcher matcher_;
  FileIndex index_;
  std::map<std::string, FileId> files_;
};

} // namespace

IncludeGraph toIncludeGraph(const std::vector<PublishedDocs>& allDocs, const std::string& root,
                            const SourceTree& tree, Diagnostics& unreadable, MapChains* chains) {
  GraphBuilder builder;
  Converter converter(builder, root, tree, chains);
  for (const PublishedDocs& docs : allDocs)
    converter.add(docs, unreadable);
  return std::move(builder).finish();
}

} // namespace incmap::inline doxygen
