// DocsContext.h - The inputs to a verdict.
//
// A graph is stale if Doxygen would draw it differently today. To decide that, we need two sets of
// include lists: those predicted from today's sources, and those recovered from the published
// pages. This holds both, with the setup that was used to predict, and the means to draw either. It
// does not change after it is built, so all threads may read it.
#pragma once

#include "freshness/judge/Drawers.h"
#include "freshness/judge/LostNamesakes.h"
#include "freshness/narrow/Narrow.h"

namespace incmap::inline freshness {

class DocsContext {
public:
  DocsContext(const IndexedDocs& indexedDocs, const FileCache& files, DoxygenSetup doxygenSetup,
              const Narrower& narrower);
  DocsContext(const DocsContext&) = delete;
  DocsContext& operator=(const DocsContext&) = delete;

  const IndexedDocs& docs;
  const SourceTree& tree;
  const std::string& root;
  const DoxygenSetup setup;
  const Listings& listings;
  const std::shared_ptr<const NarrowedLists> narrowed;
  const NarrowedLists& lists = *narrowed;
  const IncludeLists& today = lists.today;
  const PublishedLists& published = lists.published;
  const Drawers drawers{today, published.lists};
  const LostNamesakes lostNamesakes{today, tree, root};

  /// The docs have no include graphs, so their file pages are what is judged.
  bool judgesPages() const { return docs.graphs.empty(); }
  GraphLimits limits() const { return judgesPages() ? GraphLimits::oneLevel() : setup.limits; }

  /// Today's inputs that Doxygen takes for namesakes of the path.
  std::span<const DocFileId> inputsNamed(std::string_view path) const;
  /// Several, if they are ambiguous or differ only in case.
  std::span<const DocFileId> inputsWithPage(std::string_view page) const;

  /// Relative to the root where it can be.
  std::string nameOfFile(DocFileId file) const;
  /// For what the docs call a file that is no input: never a path on another machine.
  std::string nameForTitle(std::string_view title) const;
  /// Whether listings prove that the directives behind the file's list are still the same.
  bool isUnchanged(DocFileId file) const;
  /// Those of `edits` that show in a graph, given the files drawn in it both then and now.
  std::vector<const Edit*> editsAmong(const EditSet& edits, const std::set<DocFileId>& files,
                                      Direction direction) const;

private:
  llvm::StringMap<llvm::SmallVector<DocFileId, 1>> byName_;
  llvm::StringMap<llvm::SmallVector<DocFileId, 1>> byPage_;
};

} // namespace incmap::inline freshness
