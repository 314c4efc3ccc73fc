#include "cut/Objections.h"

#include "graph/Search.h"
#include "isolation/Isolation.h"
#include "support/Collections.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline cut {
namespace {

IncludeGraph patched(const IncludeGraph& graph, const IdVector<IncludeId, bool>& isRemoved,
                     std::span<const AddedInclude> added) {
  std::vector<Include> includes;
  for (const IncludeId id : graph.includes.ids())
    if (!isRemoved[id])
      includes.push_back(graph.includes[id]);
  std::vector<Include> extra;
  for (const AddedInclude& each : added)
    extra.push_back({.file = *graph.find(each.addition.file),
                     .line = each.line,
                     .spelling = each.addition.spelling,
                     .angled = each.addition.angled,
                     .target = each.target});
  llvm::append_range(includes, extra);
  sortUnique(includes);
  const auto idOf = [&](const Include& include) {
    return IncludeId(
        static_cast<size_t>(std::ranges::lower_bound(includes, include) - includes.begin()));
  };

  IncludeGraph result = graph;
  for (View& view : result.views) {
    std::erase_if(view.includes, [&](IncludeId id) { return isRemoved[id]; });
    for (IncludeId& id : view.includes)
      id = idOf(graph.includes[id]);
    for (const Include& include : extra)
      if (include.file == view.file)
        view.includes.push_back(idOf(include));
    sortUnique(view.includes);
  }
  result.includes = {};
  for (Include& include : includes)
    result.includes.add(std::move(include));
  result.indexIncludes();
  return result;
}

} // namespace

FileSet Objections::reachOf(FileId start) const {
  return asSet(graph_, reachable(graph_, {start}, [&](const Include& include) {
                 return include.compiled && !isRemoved_[graph_.idOf(include)];
               }));
}

std::string Objections::toReturn(const std::vector<IncludeId>& removal,
                                 const AddedInclude& added) const {
  const FileId file = graph_.includes[removal.front()].file;
  const FileSet kept = reachOf(file);
  if (!kept[*graph_.find(added.addition.file)])
    return "";
  const FileSet gained =
      added.target != noId ? reachOf(added.target) : FileSet(graph_.files.size());
  for (const IncludeId id : removal) {
    const Include& include = graph_.includes[id];
    if (include.spelling.text() == added.addition.spelling ||
        (include.target != noId && gained[include.target]))
      return fmt::format("{} would reach {} again", graph_.pathOf(file), include.spelling.text());
    const ComponentId component = include.target != noId ? ownership_.owner[include.target] : noId;
    const auto touches = [&](const FileSet& files) {
      return std::ranges::any_of(graph_.files.ids(), [&](FileId each) {
        return files[each] && ownership_.owner[each] == component;
      });
    };
    if (component != noId && !touches(kept) && touches(gained))
      return fmt::format("{} would reach {} again", graph_.pathOf(file), policy_.nameOf(component));
  }
  return "";
}

std::set<Objections::Breach> Objections::breachesWith(std::span<const AddedInclude> added) const {
  std::set<Breach> breaches;
  for (const Violation& violation :
       findViolations(patched(graph_, isRemoved_, added), policy_, ownership_, {})) {
    const Step& entry = violation.path.entry;
    // A chain that a build compiles is worse than the same chain while it was latent.
    breaches.insert({violation.rule, violation.from, violation.to, entry.file, entry.target, ""});
    for (const std::string& source : violation.path.sources)
      if (!violation.path.isLatent())
        breaches.insert(
            {violation.rule, violation.from, violation.to, entry.file, entry.target, source});
  }
  return breaches;
}

/// By halves, as most patches break nothing and checking the rules takes a while.
void Objections::narrow(std::span<const AddedInclude> added, std::span<std::string> objections,
                        const std::set<Breach>& standing) const {
  const std::set<Breach> breaches = breachesWith(added);
  const auto fresh =
      std::ranges::find_if(breaches, [&](const Breach& each) { return !standing.contains(each); });
  if (fresh == breaches.end())
    return;
  if (const size_t half = added.size() / 2; half > 0) {
    narrow(added.first(half), objections.first(half), standing);
    narrow(added.subspan(half), objections.subspan(half), standing);
  }
  // Several may do together what none does alone.
  if (std::ranges::all_of(objections, &std::string::empty))
    std::ranges::fill(objections, fmt::format("{} would reach {}, against the rule {}", (*fresh)[1],
                                              (*fresh)[2], (*fresh)[0]));
}

std::vector<std::string> Objections::byRules(const std::vector<AddedInclude>& added) const {
  std::vector<std::string> objections(added.size());
  if (!added.empty() && !policy_.rules.empty())
    narrow(added, objections, breachesWith({}));
  return objections;
}

} // namespace incmap::inline cut
