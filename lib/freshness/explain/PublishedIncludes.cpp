#include "freshness/explain/PublishedIncludes.h"

#include "support/Collections.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using GraphsByFile = IdVector<DocFileId, std::vector<const Comparison*>>;

GraphsByFile graphsByFile(const std::vector<Comparison>& comparisons,
                          const PublishedLists& published) {
  GraphsByFile graphs(published.facts.size());
  const auto lacksList = [&](DocFileId file) {
    return !published.hasList(file) && !published.lists.files[file].includes.empty();
  };
  if (std::ranges::none_of(published.facts.ids(), lacksList))
    return graphs; // Nothing will ask.
  for (const Comparison& each : comparisons)
    if (each.graph != nullptr && each.subject.root != noId)
      for (const DocFileId file : published.filesIn(*each.graph, each.subject.root))
        if (file != noId)
          graphs[file].push_back(&each);
  return graphs;
}

} // namespace

PublishedIncludes findPublishedIncludes(const std::vector<Comparison>& comparisons,
                                        const EditSet& edits, const DocsContext& context) {
  const PublishedLists& published = context.published;
  const GraphsByFile graphs = graphsByFile(comparisons, published);
  const auto isShown = [&](DocFileId file, DocFileId target) {
    const auto isEdited = [&](const Edit* edit) { return edit->target == target; };
    return without(graphs[file], graphs[target]).size() < graphs[file].size() &&
           std::ranges::none_of(edits.leaving({file}, Direction::Includes), isEdited);
  };

  PublishedIncludes includes;
  for (const DocFileId file : published.facts.ids()) {
    for (const ListEntry& entry : published.lists.files[file].includes) {
      const DocFileId target = entry.target();
      if (target == noId && published.facts[file].source >= ListSource::Graph)
        includes.emplace(context.nameOfFile(file), entry.spelling);
      else if (target != noId && (published.hasList(file) || isShown(file, target)))
        includes.emplace(context.nameOfFile(file), context.nameOfFile(target));
    }
  }
  return includes;
}

} // namespace incmap::inline freshness
