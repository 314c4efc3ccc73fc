#include "freshness/judge/Comparison.h"

#include "support/Path.h"

#include <algorithm>

namespace incmap {
namespace {

bool showsGraph(const PublishedPage& page, Direction direction) {
  return std::ranges::any_of(page.content.graphs, [&](const auto& graph) {
    return directionOfGraphName(graph.first) == direction;
  });
}

/// The docs have no graph of this kind, although their own lists would have given one.
bool wasSwitchedOff(const Case& subject, const Drawers& drawers, Direction direction,
                    const std::vector<Judgement>& all) {
  if (std::ranges::any_of(all,
                          [&](const Judgement& each) { return each.verdict.kind == direction; }) ||
      std::ranges::any_of(subject.docs.pages,
                          [&](const auto& page) { return showsGraph(page.second, direction); }))
    return false;
  const Past& past = subject.past;
  for (uint32_t file = 0; file < past.files.size(); ++file) {
    if (past.files[file].page == nullptr ||
        !drawers.before.draws(file, direction, subject.today.settings.limits))
      continue;
    const Drawing drawing = drawers.before.draw(file, direction, {noId, 1});
    for (const auto& [from, to] : drawing.edges)
      if (from == 0 &&
          past.files[drawing.nodes[direction == Direction::Includes ? from : to].file].source !=
              ListSource::Unknown)
        return true;
  }
  return false;
}

bool isDue(const Case& subject, const Drawers& drawers, uint32_t file, Direction direction) {
  const Settings& settings = subject.today.settings;
  if (!drawers.least().draws(file, direction, settings.limits) ||
      drawers.most().degree(file, direction) >= settings.limits.maxNodes ||
      subject.today.isAmbiguous(file))
    return false;
  if (!settings.inputsUnknown)
    return true;
  // Without a Doxyfile, a graph may have been too big or hidden, unless it had no neighbours.
  const PublishedPage* page = subject.past.files[file].page;
  return page != nullptr &&
         (drawers.before.degree(file, direction) == 0 || showsGraph(*page, direction));
}

} // namespace

void addMissingGraphs(Case& subject, const Drawers& drawers, Direction direction,
                      std::vector<Judgement>& all) {
  if (wasSwitchedOff(subject, drawers, direction, all)) {
    subject.chosen.overrule(
        direction == Direction::Includes ? "INCLUDE_GRAPH" : "INCLUDED_BY_GRAPH", "NO");
    return;
  }
  const IncludeLists& today = subject.today;
  std::set<std::string> present; // By page: namesakes in one folder share theirs.
  for (const Judgement& each : all)
    if (each.verdict.kind == direction && each.verdict.verdict != Verdict::Orphaned)
      present.insert(each.page);
  const Evidence evidence = all.front().verdict.evidence;
  for (uint32_t file = 0; file < today.files.size(); ++file) {
    if (!isDue(subject, drawers, file, direction) || !present.insert(today.files[file].page).second)
      continue;
    const std::string name =
        graphNameOf(today.files[file].uniqueName, direction, today.settings.naming);
    all.push_back(
        subject.open(joinPath(subject.docs.location, name + ".map"), file, direction, evidence));
    subject.ruleMissing(all.back(), "Doxygen would now draw this graph");
  }
}

} // namespace incmap
