#include "check/Chart.h"

#include "check/Rules.h"
#include "graph/Selection.h"
#include "isolation/Isolation.h"
#include "project/NamedFiles.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Text.h"

namespace incmap::inline check {
namespace {

Chart chartOfFiles(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                   bool withExternal) {
  Chart chart;
  for (const IncludeId id : includes) {
    const Include& include = graph.includes[id];
    const bool inProject = include.target != noId && graph.files[include.target].inProject();
    if (!include.disabled && (inProject || withExternal))
      chart.addInclude(graph.pathOf(include.file),
                       inProject ? graph.pathOf(include.target)
                                 : "<" + include.spelling.str() + ">",
                       include.compiled);
  }
  return chart;
}

IdVector<ComponentId, bool> componentsToKeep(const std::vector<std::string>& names,
                                             const Policy& policy) {
  IdVector<ComponentId, bool> isKept(policy.components.size(), names.empty());
  std::vector<std::string> known;
  std::ranges::transform(policy.components, std::back_inserter(known), &Component::name);
  for (const std::string& name : names) {
    const std::vector<ComponentId> ids = policy.idsNamed(name);
    if (ids.empty() || policy.setOf(ids.front()) != nullptr)
      fail("", "--only takes components and groups, and '{}' is neither; {}", name,
           suggestion(name, known));
    for (const ComponentId id : ids)
      isKept[id] = true;
  }
  return isKept;
}

std::set<std::pair<std::string, unsigned>> blamedLines(const IncludeGraph& graph,
                                                       const Ownership& ownership,
                                                       const ProjectSpec& project,
                                                       const State& state) {
  const Policy& policy = project.config.policy;
  std::set<std::pair<std::string, unsigned>> lines;
  if (!policy.rules.empty())
    for (const Violation& each :
         findViolations(graph, policy, ownership, project.readBaseline(),
                        judgeFor(policy, graph, ownership, *state.buildFiles).get()))
      lines.emplace(each.path.entry.file, each.path.entry.line);
  return lines;
}

Chart chartOfComponents(const GraphView& view, const Ownership& ownership,
                        const ChartRequest& request, const ProjectSpec& project,
                        const State& state) {
  const IncludeGraph& graph = view.found.graph();
  const Policy& policy = project.config.policy;
  const IdVector<ComponentId, bool> isKept = componentsToKeep(request.only, policy);
  const auto blamed = blamedLines(graph, ownership, project, state);
  IdVector<ComponentId, std::vector<FileId>> members(policy.components.size());
  for (const FileId file : graph.files.ids())
    if (ownership.owner[file] != noId)
      members[ownership.owner[file]].push_back(file);

  Chart chart;
  for (const ComponentId from : policy.components.ids()) {
    if (!isKept[from])
      continue;
    if (!request.only.empty() || (request.around.empty() && !members[from].empty()))
      chart.nodes.insert(policy.nameOf(from));
    for (const IncludeId id : entriesFrom(members[from], graph, ownership)) {
      const Include& include = graph.includes[id];
      const ComponentId to = ownership.ownerOfTarget(include);
      const bool isPlain =
          ownership.owner[include.file] == from && (include.compiled || !include.spelledByMacro);
      const bool isSelected =
          std::ranges::binary_search(view.includes, id) || (!isPlain && request.around.empty());
      if (to == from || !isKept[to] || !isSelected || !(isPlain || request.passesUnowned))
        continue;
      Chart::Arrow& arrow =
          chart.addInclude(policy.nameOf(from), policy.nameOf(to), include.compiled);
      arrow.isBlamed |= blamed.contains({graph.pathOf(include.file), include.line});
      arrow.label = std::to_string(arrow.includes);
    }
  }
  return request.reduces ? reduced(std::move(chart)) : chart;
}

} // namespace

Chart::Arrow& Chart::addInclude(const std::string& from, const std::string& to, bool isCompiled) {
  nodes.insert({from, to});
  Arrow& arrow = arrows[{from, to}];
  ++arrow.includes;
  arrow.compiled |= isCompiled;
  return arrow;
}

GraphView viewGraph(const ChartRequest& request, const ProjectSpec& project, const State& state,
                    const Services& services) {
  const Policy& policy = project.config.policy;
  const UncompiledRequest uncompiled =
      request.ofComponents ? uncompiledOfComponents(policy) : UncompiledRequest();
  GraphView view{graphForQuestion(project, state, uncompiled, services), {}, {}};
  const IncludeGraph& graph = view.found.graph();
  const Ownership ownership = assignOwners(graph, policy);
  Selection selection{{}, request.reverse, request.depth};
  if (!request.around.empty()) {
    const FileSet named = filesNamed(request.around, graph, ownership, project);
    std::ranges::copy_if(graph.files.ids(), std::back_inserter(selection.focus),
                         [&](FileId file) { return named[file]; });
  }
  if (request.around.empty() || !selection.focus.empty())
    view.includes = selectIncludes(graph, selection);
  view.chart = request.ofComponents ? chartOfComponents(view, ownership, request, project, state)
                                    : chartOfFiles(graph, view.includes, request.withExternal);
  return view;
}

Chart chartOfChains(const std::vector<NamedChain>& chains) {
  Chart chart;
  std::set<std::tuple<std::string, unsigned, std::string>> drawn;
  for (const NamedChain& path : chains) { // The compiled ones come first.
    for (const Step& step : path.chain) {
      const std::string& end = step.target.empty() ? step.spelling : step.target;
      if (!drawn.emplace(step.file, step.line, end).second)
        continue;
      std::string& label = chart.addInclude(step.file, end, !path.isLatent()).label;
      label += fmt::format("{}{}{}{}", label.empty() ? "" : ", ",
                           step.line == 0 ? "forced" : fmt::format("line {}", step.line),
                           step.condition.empty() ? "" : " when ", step.condition);
    }
  }
  return chart;
}

Chart reduced(Chart chart) {
  using Entry = decltype(chart.arrows)::iterator;
  std::map<std::string_view, size_t> places;
  for (const std::string& node : chart.nodes)
    places.emplace(node, places.size());
  std::vector<std::set<size_t>> onwards(places.size());
  std::vector<Entry> order;
  for (auto entry = chart.arrows.begin(); entry != chart.arrows.end(); ++entry) {
    onwards[places[entry->first.first]].insert(places[entry->first.second]);
    order.push_back(entry);
  }
  std::ranges::stable_sort(order, {}, [](Entry entry) {
    return std::pair(entry->second.compiled, entry->second.includes);
  });
  std::vector<size_t> seenIn(places.size());
  size_t searches = 0;
  const auto leadsTo = [&](size_t from, size_t to) {
    ++searches;
    for (std::vector<size_t> open{from}; !open.empty() && seenIn[to] != searches;) {
      const size_t node = open.back();
      open.pop_back();
      std::ranges::copy_if(onwards[node], std::back_inserter(open), [&](size_t next) {
        return std::exchange(seenIn[next], searches) != searches;
      });
    }
    return seenIn[to] == searches;
  };
  for (const Entry entry : order) {
    const size_t from = places[entry->first.first];
    const size_t to = places[entry->first.second];
    onwards[from].erase(to);
    if (entry->second.isBlamed || !leadsTo(from, to))
      onwards[from].insert(to);
    else
      chart.arrows.erase(entry);
  }
  return chart;
}

} // namespace incmap::inline check
