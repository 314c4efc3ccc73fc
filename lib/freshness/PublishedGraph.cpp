#include "freshness/PublishedGraph.h"

#include "freshness/Mentions.h"
#include "graph/GraphBuilder.h"
#include "support/Files.h"
#include "support/Path.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap {
namespace {

class Transcriber {
public:
  Transcriber(GraphBuilder& builder, const std::string& root) : builder_(builder), root_(root) {
    for (const std::string& source : listSources(root))
      sources_.emplace(lowerCase(nameOf(source)), source);
  }

  void add(const Docs& docs, Diagnostics& unreadable) {
    mentions_ = collectMentions(docs);
    files_.clear();
    const bool hasLists = addPages(docs);
    const bool hasIncludeGraphs = std::ranges::any_of(docs.graphs, [](const PublishedGraph& graph) {
      return graph.picture.direction != Direction::IncludedBy;
    });
    for (size_t index = 0; index < docs.graphs.size(); ++index) {
      const PublishedGraph& graph = docs.graphs[index];
      const Picture& picture = graph.picture;
      if (!graph.defect.empty())
        unreadable.push_back(
            {Severity::Warning, "not audited: " + graph.defect, shortenPath(graph.path, root_)});
      else if (!mentions_.isLeftover[index] &&
               (picture.direction != Direction::IncludedBy || !hasIncludeGraphs))
        addPicture(picture, mentions_.ownerOf[index], hasLists);
    }
  }

private:
  FileId fileNamed(const std::string& title, std::string_view page) {
    std::string name = title.empty() ? decodePageName(page).name : replaceAll(title, "\\", "/");
    std::vector<std::string> found;
    for (auto [at, end] = sources_.equal_range(lowerCase(nameOf(name))); at != end; ++at)
      if (canDisplay(lowerCase(name), lowerCase(joinPath(root_, at->second)), lowerCase(root_)))
        found.push_back(at->second);
    if (found.size() == 1)
      name = found.front();
    else if (title.empty())
      name = nameOf(name);
    return builder_.addFile(isAbsolute(name) ? name.substr(1) : name);
  }

  FileId fileOf(std::string_view link) {
    const std::string page(withoutSourceSuffix(link));
    const auto [known, isNew] = files_.try_emplace(page, noId);
    if (isNew) {
      const auto mention = mentions_.byPage.find(page);
      known->second =
          fileNamed(mention != mentions_.byPage.end() ? mention->second.title : "", page);
    }
    return known->second;
  }

  void connect(FileId from, FileId to, std::string_view spelling = "") {
    if (from != noId && (to != noId || !spelling.empty()))
      builder_.addInclude({from, 0, std::string(to != noId ? "" : spelling), false, to, "", false});
  }

  bool addPages(const Docs& docs) {
    bool any = false;
    for (const auto& [name, page] : docs.pages) {
      for (const ListedInclude& include :
           page.leftover ? std::vector<ListedInclude>() : page.content.includes) {
        connect(fileOf(name), include.link.page.empty() ? noId : fileOf(include.link.page),
                include.spelling);
        any = true;
      }
    }
    return any;
  }

  void addPicture(const Picture& picture, const std::string& owner, bool hasLists) {
    const FileId root = owner.empty() ? fileNamed(picture.title, "") : fileOf(owner);
    const bool backwards = picture.direction == Direction::IncludedBy;
    std::vector<FileId> files;
    files.reserve(picture.nodes.size());
    for (const PictureNode& node : picture.nodes)
      files.push_back(files.empty() && picture.hasRoot() ? root
                      : node.link.page.empty()           ? noId
                                                         : fileOf(node.link.page));
    for (const auto& [from, to] :
         picture.evidence == Evidence::Edges ? picture.edges : provenEdges(picture))
      connect(files[backwards ? to : from], files[backwards ? from : to], picture.nodes[to].label);

    const auto isOnlyListed = [](const PictureNode& node) { return isListingPage(node.link.page); };
    if (picture.evidence == Evidence::Edges ||
        (hasLists && std::ranges::none_of(picture.nodes, isOnlyListed)))
      return;
    // The name sorts by node number, which lets the audit find the first node of a component.
    for (size_t node = picture.hasRoot() ? 1 : 0; node < files.size(); ++node) {
      if (files[node] == noId)
        continue;
      const FileId unknown = builder_.addFile(fmt::format(
          "{}{} {:06}", unknownFilePrefix, picture.name + picture.title, picture.nodes[node].id));
      connect(backwards ? files[node] : root, unknown);
      connect(unknown, backwards ? root : files[node]);
    }
  }

  GraphBuilder& builder_;
  const std::string& root_;
  std::multimap<std::string, std::string> sources_;
  Mentions mentions_;
  std::map<std::string, FileId> files_;
};

} // namespace

IncludeGraph publishedGraph(const std::vector<Docs>& allDocs, const std::string& root,
                            Diagnostics& unreadable) {
  GraphBuilder builder;
  Transcriber transcriber(builder, root);
  for (const Docs& docs : allDocs)
    transcriber.add(docs, unreadable);
  return std::move(builder).finish();
}

} // namespace incmap
