#include "freshness/judge/DocsContext.h"

#include "support/Path.h"

namespace incmap {

DocsContext::DocsContext(const IndexedDocs& indexedDocs, const FileCache& files,
                         DoxygenSetup doxygenSetup, NarrowedLists narrowed)
    : docs(indexedDocs), tree(files.tree()), root(files.root()), setup(std::move(doxygenSetup)),
      lists(std::move(narrowed)) {
  assert(published.rootOf.size() == docs.graphs.size());
  assert(today.files.size() <= published.lists.files.size());
}

std::string DocsContext::nameOfFile(DocFileId file) const {
  const InputFile& known = published.lists.files[file];
  return known.isExternal() || published.isGone(file) ? known.displayPath
                                                      : shortenPath(known.path, root);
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

} // namespace incmap
