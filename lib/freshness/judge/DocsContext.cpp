#include "freshness/judge/DocsContext.h"

#include "doxygen/config/ForeignPaths.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline freshness {

DocsContext::DocsContext(const IndexedDocs& indexedDocs, const FileCache& files,
                         DoxygenSetup doxygenSetup, const Narrower& narrower)
    : docs(indexedDocs), tree(files.tree()), root(files.root()), setup(std::move(doxygenSetup)),
      listings(narrower.listings()), narrowed(narrower.narrow(setup)) {
  assert(published.rootOf.size() == docs.graphs.size());
  assert(today.files.size() <= published.lists.files.size());
  for (const DocFileId file : today.files.ids()) {
    byName_[setup.settings.naming.namesakeKeyOf(today.files[file].path)].push_back(file);
    byPage_[today.files[file].page].push_back(file);
  }
}

std::span<const DocFileId> DocsContext::inputsNamed(std::string_view path) const {
  const auto found = byName_.find(setup.settings.naming.namesakeKeyOf(path));
  return found != byName_.end() && !path.empty() ? found->second : std::span<const DocFileId>();
}

std::span<const DocFileId> DocsContext::inputsWithPage(std::string_view page) const {
  const auto found = byPage_.find(page);
  return found != byPage_.end() ? found->second : std::span<const DocFileId>();
}

std::string DocsContext::nameOfFile(DocFileId file) const {
  const InputFile& known = published.lists.files[file];
  return known.isExternal() || published.isGone(file) ? nameForTitle(known.displayPath)
                                                      : shortenPath(known.path, root);
}

std::string DocsContext::nameForTitle(std::string_view title) const {
  const std::string name = shortenPath(docs.localTitle(title), root);
  return isAbsoluteAnywhere(name) ? std::string(nameOf(replaceAll(name, "\\", "/"))) : name;
}

bool DocsContext::isUnchanged(DocFileId file) const {
  const auto matchesListing = [&](DocFileId each) {
    return published.facts[each].isNamed &&
           listings.isUnchanged(published.lists.files[each].page, today.files[each].path);
  };
  return today.files.has(file) && matchesListing(file) &&
         std::ranges::all_of(today.files[file].mistakenForIt, matchesListing);
}

std::vector<const Edit*> DocsContext::editsAmong(const EditSet& edits,
                                                 const std::set<DocFileId>& files,
                                                 Direction direction) const {
  std::vector<const Edit*> among = edits.leaving(files, direction);
  if (judgesPages())
    return among;
  const auto isLeftOut = [&](DocFileId file) {
    return published.lists.drops(file) && (published.isGone(file) || today.drops(file));
  };
  std::erase_if(among, [&](const Edit* edit) {
    return direction == Direction::Includes
               ? isLeftOut(edit->target) && edit->change != Change::Relinked
               : isLeftOut(edit->file);
  });
  return among;
}

} // namespace incmap::inline freshness
