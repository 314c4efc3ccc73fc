#include "change/Extent.h"

#include "graph/Search.h"
#include "isolation/Chains.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline change {
namespace {

/// Equal for conditions that differ only in spaces, parentheses and the spelling of `defined`.
std::string normalForm(const Condition& condition) {
  if (condition.kind() == Condition::Kind::Defined)
    return "defined(" + condition.name() + ")";
  if (condition.kind() == Condition::Kind::Macro)
    return condition.name();
  std::vector<std::string> operands;
  std::ranges::transform(condition.operands(), std::back_inserter(operands), normalForm);
  if (!operands.empty())
    return fmt::format("{}({})", condition.kind() == Condition::Kind::Not ? "!" : "",
                       join(operands, condition.kind() == Condition::Kind::All ? "&&" : "||"));
  std::string text = condition.text();
  std::erase_if(text, [](char c) { return llvm::isSpace(c); });
  while (text.starts_with('(') && text.find(')') == text.size() - 1)
    text = text.substr(1, text.size() - 2);
  return text;
}

Conjuncts withConjunctsOf(const Condition& condition, Conjuncts all) {
  if (condition.kind() != Condition::Kind::All && !condition.isAlways())
    all.emplace(normalForm(condition), condition);
  if (condition.kind() == Condition::Kind::All)
    for (const Condition& operand : condition.operands())
      all = withConjunctsOf(operand, std::move(all));
  return all;
}

bool compilesSource(const Include& include, const IncludeGraph& graph) {
  return include.compiled && include.target != noId &&
         isCFamilySource(graph.pathOf(include.target));
}

} // namespace

Extents::Extents(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
                 const Renames& toToday, const std::vector<Violation>& violations)
    : graph_(graph), ownership_(ownership), toToday_(toToday) {
  if (violations.empty())
    return;
  for (const Unit& unit : graph.units)
    for (const Include& include : graph.includesOf(unit.source))
      includesSources_ |= compilesSource(include, graph);
  for (const Violation& violation : violations)
    searches_.try_emplace({violation.rule, violation.from, violation.to});
  std::vector<Search*> asked;
  std::vector<Query> queries;
  for (RuleQuery& each : queriesOf(graph, policy, ownership)) {
    const auto search = searches_.find({each.rule->name, policy.nameOf(each.from), each.toName});
    if (search == searches_.end())
      continue;
    search->second.to = each.to;
    asked.push_back(&search->second);
    queries.push_back(std::move(each.query));
  }
  std::vector<Reach> reaches = findReach(graph, std::move(queries), ownership.ignored);
  for (size_t index = 0; index < asked.size(); ++index) {
    Search& search = *asked[index];
    search.reach = std::move(reaches[index]);
    for (const IncludeId id : search.reach.written)
      if (!search.reach.query.isEntry(graph.includes[id]))
        search.leadingTo.emplace(graph.includes[id].target, id);
  }
  all_.reserve(violations.size());
  for (const Violation& violation : violations)
    all_.push_back(measure(violation));
}

bool Extents::isEntryOf(IncludeId id, const Violation& violation) const {
  const Include& include = graph_.includes[id];
  const Step& entry = violation.path.entry;
  return include.line == entry.line && graph_.pathOf(include.file) == entry.file &&
         (!include.forced() || include.spelling.text() == entry.spelling);
}

Extent Extents::measure(const Violation& violation) const {
  const Search& search = searches_.at({violation.rule, violation.from, violation.to});
  const Query& query = search.reach.query;
  const Step& entry = violation.path.entry;
  Extent extent{violation, toToday_.after(entry.file),
                entry.target.empty() ? entry.spelling : toToday_.after(entry.target)};

  const auto addRoute = [&](IncludeId id, bool isEntry) {
    const Include& include = graph_.includes[id];
    extent.routes.push_back({nameToday(include.file),
                             include.forced() ? "" : include.spelling.str(),
                             include.target != noId ? nameToday(include.target) : "",
                             query.isStart(include.file), isEntry});
  };
  std::vector<IncludeId> entries; // On the way to a third party, they may lead to other headers.
  for (const Include& include : graph_.includesOf(graph_.find(entry.file).value_or(noId)))
    if (const IncludeId id = graph_.idOf(include);
        isEntryOf(id, violation) &&
        (query.isEntry(include) ||
         (query.isForeign && std::ranges::binary_search(search.reach.written, id))))
      entries.push_back(id);
  for (const IncludeId id : entries)
    addRoute(id, true);
  for (auto& [file, needs] : needsOnTheWay(entries, search)) {
    if (query.isStart(file))
      extent.starts.emplace(nameToday(file), std::move(needs));
    for (const auto& [target, id] : llvm::make_range(search.leadingTo.equal_range(file)))
      addRoute(id, false);
  }
  if (!violation.path.isLatent())
    extent.compiledSources = sourcesOf(violation, entries, search);
  extent.reached = filesReached(entries, !violation.path.isLatent(), search.to);
  return extent;
}

// A unity build includes the sources into a few of its own, and deals them out anew at any change.
std::vector<std::string> Extents::sourcesOf(const Violation& violation,
                                            const std::vector<IncludeId>& entries,
                                            const Search& search) const {
  std::set<std::string> sources(violation.path.sources.begin(), violation.path.sources.end());
  for (const Routes& routes : std::span(search.reach.compiled)
                                  .first(includesSources_ ? search.reach.compiled.size() : 0)) {
    const auto isTaken = [&](IncludeId id) {
      return std::ranges::binary_search(routes.includes, id);
    };
    if (std::ranges::none_of(entries, isTaken))
      continue;
    const std::vector<FileId> leading = WaysBack(routes.includes, graph_, search.reach.query)
                                            .filesLeadingTo(graph_.includes[entries.front()].file);
    for (const UnitId unit : routes.units) {
      const FileId source = graph_.units[unit].source;
      for (const Include& include : graph_.includesOf(source)) {
        if (compilesSource(include, graph_) && llvm::is_contained(leading, include.target)) {
          sources.erase(graph_.pathOf(source));
          sources.insert(graph_.pathOf(include.target));
        }
      }
    }
  }
  std::vector<std::string> names;
  names.reserve(sources.size());
  for (const std::string& source : sources)
    names.push_back(toToday_.after(source));
  sortUnique(names);
  return names;
}

// A file needs only what every one of its ways to the entry needs, so its set can only shrink.
std::map<FileId, Conjuncts> Extents::needsOnTheWay(const std::vector<IncludeId>& entries,
                                                   const Search& search) const {
  std::map<FileId, Conjuncts> needs;
  std::vector<FileId> changed;
  const auto passThrough = [&](IncludeId id, const Conjuncts& beyond) {
    const Include& include = graph_.includes[id];
    const Conjuncts way = withConjunctsOf(include.condition, beyond);
    const auto [known, isNew] = needs.try_emplace(include.file, way);
    if (isNew || std::erase_if(known->second,
                               [&](const auto& need) { return !way.contains(need.first); }) > 0)
      changed.push_back(include.file);
  };
  for (const IncludeId id : entries)
    passThrough(id, {});
  for (size_t next = 0; next < changed.size(); ++next)
    for (const auto& [file, id] : llvm::make_range(search.leadingTo.equal_range(changed[next])))
      passThrough(id, needs.at(file));
  return needs;
}

std::vector<std::string> Extents::filesReached(const std::vector<IncludeId>& entries,
                                               bool isCompiled, ComponentId component) const {
  if (component == noId)
    return {};
  const auto follows = [&](const Include& include) {
    return !include.disabled && (include.compiled || !isCompiled);
  };
  std::vector<FileId> starts;
  for (const IncludeId id : entries)
    if (const Include& entry = graph_.includes[id]; entry.target != noId && follows(entry))
      starts.push_back(entry.target);
  std::vector<std::string> reached;
  for (const FileId file : reachable(graph_, starts, follows))
    if (ownership_.holds(component, file))
      reached.push_back(nameToday(file));
  sortUnique(reached);
  return reached;
}

std::optional<NamedChain> Extents::chainIn(const std::string& source,
                                           const Violation& violation) const {
  const Reach& reach = searches_.at({violation.rule, violation.from, violation.to}).reach;
  const auto isOfSource = [&](UnitId unit) {
    return graph_.pathOf(graph_.units[unit].source) == source;
  };
  for (const Routes& routes : reach.compiled)
    if (std::ranges::any_of(routes.units, isOfSource))
      for (Chain& chain : shortestChains(graph_, reach.query, routes.includes))
        if (const IncludeId entry = crossingOf(chain, graph_, reach.query);
            isEntryOf(entry, violation))
          return describeCrossings(graph_, {{std::move(chain), entry, true, {}}}).front();
  return std::nullopt;
}

} // namespace incmap::inline change
