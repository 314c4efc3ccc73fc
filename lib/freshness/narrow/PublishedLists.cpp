#include "freshness/narrow/PublishedLists.h"

#include "freshness/predict/InputFinder.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <unordered_map>

namespace incmap::inline freshness {
namespace {

class ListReader {
public:
  ListReader(const IndexedDocs& docs, const IncludeLists& predicted, const DoxygenSetup& setup,
             const NameLookup& lookup)
      : docs_(docs), predicted_(predicted), setup_(setup), finder_(predicted, root_),
        lookup_(lookup) {
    result_.lists = predicted;
    for (InputFile& file : result_.lists.files)
      file.includes.clear();
    result_.facts = IdVector<DocFileId, PublishedFile>(predicted.files.size());
  }

  PublishedLists run() && {
    for (const auto& [page, named] : docs_.index.byPage)
      identify(named);
    for (const DocFileId id : predicted_.files.ids()) {
      const InputFile& file = predicted_.files[id];
      const bool wouldHavePage = !file.isExternal() && (file.documented || file.listed);
      result_.facts[id].isNew = docs_.whole && wouldHavePage && !result_.facts[id].isNamed;
    }
    findRoots();
    if (pagesHaveLists())
      readPages();
    for (size_t graph = 0; graph < docs_.graphs.size(); ++graph)
      if (!docs_.index.isLeftover[graph] && docs_.graphs[graph].defect.empty())
        readGraph(docs_.graphs[graph].content, result_.rootOf[graph]);
    assert(result_.facts.size() == result_.lists.files.size());
    return std::move(result_);
  }

private:
  DocFileId inputFor(const IndexedFile& named) const {
    const DocFileId input = finder_.find(named);
    if (input == noId || contains(named.title, "/"))
      return input;
    // A bare title fits every namesake, so the page of a deleted one fits the survivor too.
    const auto own = docs_.index.byPage.find(predicted_.files[input].page);
    const bool hasOwnPage = own != docs_.index.byPage.end() && own->first != named.page &&
                            finder_.find(own->second) == input;
    return hasOwnPage ? noId : input;
  }

  DocFileId addGoneFile(const IndexedFile& named) {
    InputFile file;
    file.displayPath = named.title.empty() ? decodePageName(named.page).name : named.title;
    file.path = joinPath(root_, file.displayPath);
    PublishedFile facts;
    facts.isGone = true;
    facts.hasNamesake = !contains(named.title, "/") && finder_.hasNamesake(named);
    result_.facts.add(facts);
    return result_.lists.files.add(std::move(file));
  }

  void identify(const IndexedFile& named) {
    DocFileId id = inputFor(named);
    if (named.external && (id == noId || !predicted_.files[id].isExternal()))
      return;
    if (id == noId)
      id = addGoneFile(named);
    result_.fileByPage[named.page] = id;

    InputFile& file = result_.lists.files[id];
    file.page = named.page;
    file.documented = named.documented;
    file.listed |= named.listed;
    file.excludedAsSymbol = named.isExcludedAsSymbol().value_or(file.excludedAsSymbol);

    PublishedFile& facts = result_.facts[id];
    facts.isNamed = true;
    const bool titleFits =
        named.title == file.displayPath || canDisplay(named.title, file.path, root_);
    facts.formerPath = facts.isGone || file.isExternal() || titleFits ? "" : named.title;
    if (const auto page = docs_.pages.find(named.page);
        page != docs_.pages.end() && !page->second.leftover)
      facts.page = &page->second;
  }

  void findRoots() {
    constexpr size_t nearHashing = 100; // The name of such a page's graph may end in a hash.
    std::unordered_map<std::string, DocFileId> byHashedName;
    for (const DocFileId id : predicted_.files.ids())
      if (const InputFile& file = predicted_.files[id]; file.page.size() > nearHashing)
        for (const Direction direction : directions)
          byHashedName[graphNameOf(file.uniqueName, direction, setup_.settings.naming)] = id;

    for (size_t index = 0; index < docs_.graphs.size(); ++index) {
      const PublishedGraph& graph = docs_.graphs[index].content;
      const std::string& owner = docs_.index.ownerOf[index];
      DocFileId root = noId;
      if (const auto known = result_.fileByPage.find(owner); known != result_.fileByPage.end())
        root = known->second;
      else if (const auto hashed = byHashedName.find(graph.name); hashed != byHashedName.end())
        root = hashed->second;
      else if (!owner.empty() || !docs_.index.isLeftover[index])
        root = finder_.find({.page = owner, .title = docs_.localTitle(graph.title)});
      result_.rootOf.push_back(root);
    }
  }

  /// What the spelling leads to today.
  DocFileId targetToday(DocFileId includer, std::string_view spelling) const {
    if (const InputFile* input = predicted_.find(includer))
      if (const auto same = std::ranges::find(input->includes, spelling, &ListEntry::spelling);
          same != input->includes.end())
        return same->target();
    return lookup_.link(result_.lists.files[includer].path, spelling).target();
  }

  /// An entry without a link may still mean an input: a page links only documented files, and a
  /// graph only those with some page.
  ListEntry entryFor(DocFileId includer, const PageLink& link, std::string_view spelling,
                     ListSource source) const {
    if (!link.page.empty() || result_.lists.files[includer].isExternal())
      return {result_.fileOf(link), std::string(spelling)};
    const DocFileId target = targetToday(includer, spelling);
    const InputFile* file = result_.lists.find(target);
    const bool wouldLink =
        file != nullptr && (source == ListSource::Page ? file->documented : file->isLinked());
    return {wouldLink ? noId : target, std::string(spelling)};
  }

  /// With SHOW_INCLUDE_FILES = NO, a page without a list says nothing.
  bool pagesHaveLists() const {
    const auto hasList = [](const auto& page) { return !page.second.content.includes.empty(); };
    return std::ranges::any_of(docs_.pages, hasList) ||
           (docs_.graphs.empty() && setup_.knowsInputs() && setup_.settings.showsIncludeFiles);
  }

  void readPages() {
    for (const DocFileId file : result_.facts.ids()) {
      const PublishedPage* page = result_.facts[file].page;
      if (page == nullptr || !page->defect.empty())
        continue;
      for (const PageInclude& include : page->content.includes)
        result_.lists.files[file].includes.push_back(
            entryFor(file, include.link, include.spelling, ListSource::Page));
      result_.facts[file].source = ListSource::Page;
    }
  }

  void readGraph(const PublishedGraph& graph, DocFileId root) {
    if (graph.evidence != Evidence::Edges || graph.direction != Direction::Includes)
      return;
    const ListSource source = graph.labelled ? ListSource::Graph : ListSource::NamelessMap;
    // A map does not mark which nodes lost children. The root never does.
    const bool onlyRootIsWhole =
        !graph.labelled &&
        mayBeCutOff(graph, setup_.limits, !setup_.knowsInputs(), /*expectedCut=*/true);
    std::vector<DocFileId> owners(graph.nodes.size()); // Of the lists that this graph gives.
    for (size_t node = 0; node < owners.size() && (node == 0 || !onlyRootIsWhole); ++node) {
      const DocFileId file = node == 0 ? root : result_.fileOf(graph.nodes[node].link);
      if (file == noId || result_.facts[file].source >= source || graph.nodes[node].cut)
        continue;
      owners[node] = file;
      result_.facts[file].source = source;
      result_.facts[file].namelessEntries = 0;
      result_.lists.files[file].includes.clear();
    }
    for (const auto& [from, to] : graph.edges) {
      const DocFileId owner = owners[from];
      const PublishedNode& node = graph.nodes[to];
      if (owner == noId)
        continue;
      std::vector<ListEntry>& list = result_.lists.files[owner].includes;
      if (to == 0)
        list.push_back({root, std::string(nameOf(graph.title))});
      else if (!graph.labelled && result_.fileOf(node.link) == noId)
        ++result_.facts[owner].namelessEntries;
      else
        list.push_back(entryFor(owner, node.link, node.label, source));
    }
  }

  const IndexedDocs& docs_;
  const IncludeLists& predicted_;
  const DoxygenSetup& setup_;
  const std::string& root_ = setup_.settings.root;
  const InputFinder finder_;
  const NameLookup& lookup_;
  PublishedLists result_;
};

} // namespace

DocFileId PublishedLists::fileOf(const PageLink& link) const {
  return fileByPage.lookup(withoutSourceSuffix(link.page));
}

const ListEntry* PublishedLists::findEntry(const ListEntry& entry, DocFileId file) const {
  const std::vector<ListEntry>& list = lists.files[file].includes;
  const InputFile* target = lists.find(entry.target());
  const auto sameSpelling = std::ranges::find(list, entry.spelling, &ListEntry::spelling);
  const auto sameFile = std::ranges::find_if(list, [&](const ListEntry& other) {
    const InputFile* shown = lists.find(other.target());
    return shown != nullptr &&
           (llvm::is_contained(entry.outcomes.all(), Outcome::leadingTo(other.target())) ||
            (target != nullptr && shown->page == target->page));
  });
  if (sameSpelling == list.end())
    return sameFile != list.end() ? &*sameFile : nullptr;
  // In a graph, the label of a linked node may be how another file spells it.
  const bool spellingTells =
      facts[file].source == ListSource::Page || sameSpelling->target() == noId;
  return spellingTells || sameFile == list.end() ? &*sameSpelling : &*sameFile;
}

std::vector<DocFileId> PublishedLists::filesIn(const PublishedGraph& graph, DocFileId root) const {
  std::vector<DocFileId> files{root};
  for (const PublishedNode& node : std::span(graph.nodes).subspan(graph.hasRoot() ? 1 : 0))
    files.push_back(fileOf(node.link));
  return files;
}

PublishedLists readPublishedLists(const IndexedDocs& docs, const IncludeLists& predicted,
                                  const DoxygenSetup& setup, const NameLookup& lookup) {
  return ListReader(docs, predicted, setup, lookup).run();
}

} // namespace incmap::inline freshness
