#include "change/CompareCauses.h"

#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline change {
namespace {

bool hasMoreThan(std::vector<std::string> now, std::vector<std::string> old,
                 const Renames& renames) {
  for (std::string& name : old)
    name = renames.after(name);
  std::ranges::sort(old);
  std::ranges::sort(now);
  return !without(now, old).empty();
}

/// `old` is null if the graph was not out of date.
bool isFurtherOff(const GraphVerdict& now, const GraphVerdict* old, const Renames& renames) {
  return old == nullptr ||
         (old->verdict == now.verdict &&
          (hasMoreThan(now.nodes.onlyExpected, old->nodes.onlyExpected, renames) ||
           hasMoreThan(now.nodes.onlyPublished, old->nodes.onlyPublished, renames)));
}

void markWorse(const DocsFindings& before, DocsFindings& after, const Renames& renames) {
  std::map<std::string_view, const GraphVerdict*> outOfDate;
  for (const GraphVerdict& graph : before.graphs)
    if (graph.isOutOfDate())
      outOfDate.emplace(graph.path, &graph);
  const auto isNew = [&](size_t cause) {
    return after.causes[cause].provenance.since == Since::New;
  };
  for (const GraphVerdict& graph : after.graphs) {
    const auto old = outOfDate.find(graph.path);
    if (graph.isOutOfDate() && std::ranges::none_of(graph.causes, isNew) &&
        isFurtherOff(graph, old != outOfDate.end() ? old->second : nullptr, renames))
      for (const size_t cause : graph.causes)
        after.causes[cause].provenance.since = Since::Worse;
  }
}

} // namespace

CauseKey keyOfCause(const Cause& cause, const Renames& toToday) {
  return {toToday.after(cause.file), cause.change, toToday.after(cause.included())};
}

std::vector<Cause> compareCauses(const DocsFindings& before, DocsFindings& after,
                                 const Renames& renames) {
  std::map<CauseKey, const Cause*> old;
  for (const Cause& cause : before.causes)
    old.emplace(keyOfCause(cause, renames), &cause);
  for (Cause& cause : after.causes)
    cause.provenance.since = old.contains(keyOfCause(cause)) ? Since::Same : Since::New;
  markWorse(before, after, renames);
  for (Cause& cause : after.causes) {
    Provenance& provenance = cause.provenance;
    if (provenance.since == Since::New)
      continue;
    const size_t graphs = old.at(keyOfCause(cause))->graphs;
    if (provenance.since == Since::Same && cause.graphs < graphs)
      provenance.since = Since::Better;
    if (provenance.since != Since::Same)
      provenance.differences = {
          cause.graphs == graphs ? "its graphs are further from today's"
                                 : fmt::format("{} -> {}", graphs, counted(cause.graphs, "graph"))};
  }

  std::set<std::tuple<std::string, Divergence::Kind, std::string>> known;
  for (const Divergence& each : before.divergences)
    known.emplace(renames.after(each.file), each.kind, each.spelling);
  std::erase_if(after.divergences, [&](const Divergence& each) {
    return known.contains({each.file, each.kind, each.spelling});
  });

  for (const Cause& cause : after.causes)
    old.erase(keyOfCause(cause));
  std::vector<Cause> resolved;
  for (const auto& [key, cause] : old)
    resolved.emplace_back(*cause).file = std::get<0>(key);
  return resolved;
}

} // namespace incmap::inline change
