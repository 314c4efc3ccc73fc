#include "freshness/narrow/PublishedLists.h"

#include "doxygen/model/NameLookup.h"
#include "freshness/predict/Predict.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <unordered_map>

namespace incmap {
namespace {

class Reconstruction {
public:
  Reconstruction(const PublishedDocs& docs, const FileIndex& mentions, const IncludeLists& today,
                 FileCache& files)
      : docs_(docs), mentions_(mentions), today_(today), files_(files),
        locator_(today, files.root()), lookup_(today, files) {
    past_.model = today;
    past_.survivors = today.files.size();
    past_.files.resize(today.files.size());
  }

  Past run() && {
    for (const auto& [page, mention] : mentions_.byPage)
      identify(page, mention);
    for (uint32_t file = 0; docs_.whole && file < past_.survivors; ++file)
      past_.files[file].isNew = !past_.files[file].mentioned && !today_.files[file].isExternal() &&
                                (today_.files[file].documented || today_.files[file].listed);
    findRoots();
    readPages();
    for (size_t graph = 0; graph < docs_.graphs.size(); ++graph)
      if (!mentions_.isLeftover[graph] && docs_.graphs[graph].defect.empty())
        readGraph(docs_.graphs[graph].content, past_.rootOf[graph]);
    return std::move(past_);
  }

private:
  /// A bare title fits every namesake, so a page of a deleted one fits the survivor too.
  bool isClaimedByAnother(uint32_t file, const std::string& page) const {
    const auto own = mentions_.byPage.find(today_.files[file].page);
    return own != mentions_.byPage.end() && own->first != page &&
           locator_.locate(own->first, own->second) == file;
  }

  void identify(const std::string& page, const IndexedFile& mention) {
    uint32_t index = locator_.locate(page, mention);
    if (index != noId && !contains(mention.title, "/") && isClaimedByAnother(index, page))
      index = noId;
    if (mention.external && (index == noId || !today_.files[index].isExternal()))
      return;
    if (index == noId) {
      index = static_cast<uint32_t>(past_.files.size());
      InputFile& gone = past_.model.files.emplace_back();
      gone.displayPath = mention.title.empty() ? decodePageName(page).name : mention.title;
      gone.path = joinPath(files_.root(), gone.displayPath);
      past_.files.emplace_back().hasNamesake =
          mention.title.empty() || !contains(mention.title, "/")
              ? locator_.hasNamesake(page, mention)
              : false;
    }
    InputFile& file = past_.model.files[index];
    file.page = page;
    file.documented = mention.documented;
    file.listed |= mention.listed;
    file.excludedAsSymbol = mention.isExcludedAsSymbol().value_or(file.excludedAsSymbol);
    past_.fileByPage[page] = index;
    past_.files[index].mentioned = true;
    const bool hasMoved = !past_.isGone(index) && !file.isExternal() &&
                          !canDisplay(mention.title, file.path, files_.root()) &&
                          mention.title != file.displayPath;
    past_.files[index].formerPath = hasMoved ? mention.title : "";
    if (const auto published = docs_.pages.find(page);
        published != docs_.pages.end() && !published->second.leftover)
      past_.files[index].page = &published->second;
  }

  void findRoots() {
    std::unordered_map<std::string, uint32_t> byHashedName;
    for (uint32_t file = 0; file < today_.files.size(); ++file)
      for (const Direction direction : {Direction::Includes, Direction::IncludedBy})
        if (today_.files[file].page.size() > 100)
          byHashedName[graphNameOf(today_.files[file].uniqueName, direction,
                                   today_.settings.naming)] = file;

    for (size_t graph = 0; graph < docs_.graphs.size(); ++graph) {
      const PublishedGraph& picture = docs_.graphs[graph].content;
      const std::string& owner = mentions_.ownerOf[graph];
      uint32_t root = noId;
      if (const auto known = past_.fileByPage.find(owner); known != past_.fileByPage.end())
        root = known->second;
      else if (const auto hashed = byHashedName.find(picture.name); hashed != byHashedName.end())
        root = hashed->second;
      else if (!owner.empty() || !mentions_.isLeftover[graph])
        root = locator_.locate(owner, {picture.title, ""});
      past_.rootOf.push_back(root);
    }
  }

  /// A page links only documented files, and a graph only those with some page.
  PredictedInclude entryFor(uint32_t includer, const PageLink& link, std::string_view spelling,
                            bool onPage) const {
    PredictedInclude entry{past_.fileOf(link), std::string(spelling)};
    if (!link.page.empty() || past_.model.files[includer].isExternal())
      return entry;
    const std::vector<PredictedInclude>& links =
        past_.isGone(includer) ? noLinks_ : today_.files[includer].includes;
    const auto same = std::ranges::find(links, spelling, &PredictedInclude::spelling);
    const PathEntry& folder = files_.probe(parentOf(past_.model.files[includer].path));
    const uint32_t target =
        same != links.end() ? same->target : lookup_.link(folder, spelling).target;
    if (target != noId &&
        (onPage ? !past_.model.files[target].documented : !past_.model.files[target].isLinked()))
      entry.target = target;
    return entry;
  }

  void readPages() {
    // With SHOW_INCLUDE_FILES = NO, a page without a list says nothing.
    const bool anyList = std::ranges::any_of(
        docs_.pages, [](const auto& entry) { return !entry.second.content.includes.empty(); });
    if (!anyList && (!docs_.graphs.empty() || today_.settings.inputsUnknown ||
                     !today_.settings.showsIncludeFiles))
      return;
    for (uint32_t file = 0; file < past_.files.size(); ++file) {
      const PublishedPage* page = past_.files[file].page;
      if (page == nullptr || !page->defect.empty())
        continue;
      std::vector<PredictedInclude> list;
      list.reserve(page->content.includes.size());
      for (const ListedInclude& include : page->content.includes)
        list.push_back(entryFor(file, include.link, include.spelling, true));
      past_.model.files[file].includes = std::move(list);
      past_.files[file].source = ListSource::Page;
    }
  }

  void readGraph(const PublishedGraph& picture, uint32_t root) {
    if (picture.evidence != Evidence::Edges || picture.direction != Direction::Includes)
      return;
    const GraphLimits limits = today_.settings.limits;
    const bool mapMayBeCut = !picture.labelled && (picture.isCut() || limits.maxDepth != 0 ||
                                                   picture.nodes.size() >= limits.maxNodes ||
                                                   today_.settings.inputsUnknown);
    const ListSource source = picture.labelled ? ListSource::Graph : ListSource::NamelessMap;
    std::vector<uint32_t> owners(picture.nodes.size(), noId); // Of the lists that this one settles.
    for (size_t node = 0; node < owners.size(); ++node) {
      const uint32_t file = node == 0 ? root : past_.fileOf(picture.nodes[node].link);
      if (file == noId || past_.files[file].source >= source || picture.nodes[node].cut ||
          (node != 0 && mapMayBeCut))
        continue;
      owners[node] = file;
      past_.files[file].source = source;
      past_.files[file].namelessEntries = 0;
      past_.model.files[file].includes.clear();
    }
    for (const auto& [from, to] : picture.edges) {
      const uint32_t owner = owners[from];
      const PublishedNode& node = picture.nodes[to];
      if (owner == noId)
        continue;
      if (to != 0 && !picture.labelled && past_.fileOf(node.link) == noId)
        ++past_.files[owner].namelessEntries;
      else
        past_.model.files[owner].includes.push_back(
            to == 0 ? PredictedInclude{root, std::string(nameOf(picture.title))}
                    : entryFor(owner, node.link, node.label, false));
    }
  }

  const PublishedDocs& docs_;
  const FileIndex& mentions_;
  const IncludeLists& today_;
  FileCache& files_;
  const FileLocator locator_;
  const NameLookup lookup_;
  const std::vector<PredictedInclude> noLinks_;
  Past past_;
};

} // namespace

uint32_t Past::fileOf(const PageLink& link) const {
  const auto found = fileByPage.find(withoutSourceSuffix(link.page));
  return found != fileByPage.end() ? found->second : noId;
}

Past reconstructPast(const PublishedDocs& docs, const FileIndex& mentions,
                     const IncludeLists& today, FileCache& files) {
  return Reconstruction(docs, mentions, today, files).run();
}

} // namespace incmap
