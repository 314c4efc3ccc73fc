// Finds the graphs that Doxygen would draw today and that a whole html folder lacks.
#include "freshness/judge/Comparison.h"

#include "support/Path.h"

namespace incmap::inline freshness {
namespace {

bool isSurelyDrawn(DocFileId file, Direction direction, const DocsContext& context) {
  const Drawers& drawers = context.drawers;
  if (!drawers.least().draws(file, direction, context.limits()) ||
      drawers.most().degree(file, direction) >= context.limits().maxNodes ||
      context.today.isAmbiguous(file))
    return false;
  // Without a Doxyfile, a graph may have been too big or hidden, unless it had no neighbours. An
  // old release also counted what headers outside the inputs include, which this machine may lack.
  const PublishedPage* page = context.published.facts[file].page;
  if (context.setup.knowsInputs() && (page == nullptr || context.today.release.listsEachFileAlone ||
                                      direction != Direction::Includes))
    return true;
  return page != nullptr &&
         (drawers.before.degree(file, direction) == 0 || page->content.showsGraph(direction));
}

/// The docs' lack of the graph speaks for today only if nothing about the file has changed.
bool mayNowBeDrawn(DocFileId file, Direction direction, const DocsContext& context) {
  const InputFile& input = context.today.files[file];
  if (!input.documented || !input.drawsGraph[direction] ||
      context.drawers.least().degree(file, direction) >= context.limits().maxNodes)
    return false;
  std::vector<const Edit*> edits = context.editsAmong(context.lists.edits, {file}, direction);
  llvm::append_range(edits, context.editsAmong(context.lists.doubts, {file}, direction));
  // Today's lists lack a new include in doubt, as the docs do not show it.
  if (context.drawers.most().degree(file, direction) == 0)
    return std::ranges::count(edits, Change::Added, &Edit::change) > 0;
  return !edits.empty() || input.page != context.published.lists.files[file].page;
}

} // namespace

std::vector<Comparison> findMissingGraphs(const DocsContext& context,
                                          const std::vector<Comparison>& published) {
  std::vector<Comparison> missing;
  for (const Direction direction : directions) {
    std::set<std::string> present; // By page: namesakes in one folder share theirs.
    for (const Comparison& each : published)
      if (each.subject.direction == direction && each.conclusion.kind != Conclusion::Kind::Obsolete)
        present.insert(each.subject.page);
    for (const DocFileId id : context.today.files.ids()) {
      const InputFile& file = context.today.files[id];
      if (present.contains(file.page))
        continue;
      const bool isSure = isSurelyDrawn(id, direction, context);
      if (!isSure && !mayNowBeDrawn(id, direction, context))
        continue;
      present.insert(file.page);
      const std::string name =
          graphNameOf(file.uniqueName, direction, context.setup.settings.naming) + ".map";
      missing.push_back({subjectAt(joinPath(context.docs.location, name), id, direction, context),
                         isSure ? lacking(id, "Doxygen would now draw this graph", context)
                                : Conclusion::inconclusive(Unverifiable::MayBeMissing),
                         published.front().evidence});
    }
  }
  return missing;
}

} // namespace incmap::inline freshness
