#include "isolation/FileCycles.h"

#include "isolation/Cycles.h"
#include "isolation/NodeOrder.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/GraphTraits.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/StringMap.h>

namespace incmap::inline isolation {
struct CycleNode {
  std::vector<const CycleNode*> next;
};
} // namespace incmap::inline isolation

// NOLINTBEGIN(readability-identifier-naming): LLVM's names.
template <>
struct llvm::GraphTraits<const incmap::CycleNode*> {
  using NodeRef = const incmap::CycleNode*;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static ChildIteratorType child_begin(NodeRef node) { return node->next.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->next.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace incmap::inline isolation {
namespace {

/// The files or the stems of a graph. Each goes by the id of its first file.
class CycleNodes {
public:
  CycleNodes(const IncludeGraph& graph, Between between, const Ownership& ownership)
      : graph_(graph), areStems_(between == Between::Stems) {
    llvm::StringMap<FileId> byName;
    for (const FileId file : graph.files.ids())
      first_.add(areStems_ ? byName.try_emplace(nameAt(file), file).first->second : file);
    if (areStems_)
      joinPublicHeaders(ownership);
  }

  FileId of(FileId file) const { return first_[file]; }
  std::string_view nameAt(FileId node) const {
    const std::string_view path = graph_.pathOf(node);
    return areStems_ ? path.substr(0, path.size() - nameOf(path).size() + baseNameOf(path).size())
                     : path;
  }

private:
  /// src/x.cpp goes with include/x.h if neither has a partner beside it, and it alone of the
  /// component's sources of that name includes the header.
  void joinPublicHeaders(const Ownership& ownership) {
    IdVector<FileId, unsigned> sizes(first_.size());
    for (const FileId node : first_)
      ++sizes[node];
    std::map<FileId, std::set<FileId>> sources; // By header.
    for (const Include& include : graph_.includes) {
      const FileId header = include.target;
      if (header != noId && sizes[of(include.file)] == 1 && sizes[of(header)] == 1 &&
          baseNameOf(graph_.pathOf(include.file)) == baseNameOf(graph_.pathOf(header)) &&
          isCFamilySource(graph_.pathOf(include.file)) && !ownership.ignored[include.file] &&
          ownership.owner[include.file] == ownership.owner[header] &&
          llvm::is_contained(split(graph_.pathOf(header), '/'), "include"))
        sources[header].insert(include.file);
    }
    for (const auto& [header, candidates] : sources)
      if (candidates.size() == 1)
        first_[*candidates.begin()] = header;
  }

  const IncludeGraph& graph_;
  bool areStems_;
  IdVector<FileId, FileId> first_;
};

} // namespace

std::vector<IncludeId> includesOnCycles(const Rule& rule, const IncludeGraph& graph,
                                        const Policy& policy, const Ownership& ownership) {
  const ComponentSet members(rule.acyclic);
  FileSet isCovered;
  for (const FileId file : graph.files.ids())
    isCovered.add(graph.files[file].inProject() && !ownership.ignored[file] &&
                  !policy.isThirdParty(ownership.owner[file]) &&
                  (members.contains(ownership.owner[file]) ||
                   std::ranges::any_of(ownership.sets, [&](const auto& set) {
                     return members.lists(set.first) && set.second.files[file];
                   })));
  const CycleNodes ids(graph, rule.between, ownership);
  std::vector<CycleNode> nodes(graph.files.size());
  std::vector<IncludeId> includes;
  for (const Include& include : graph.includes) {
    const auto coversIt = [&](const Exception& exception) {
      return exception.covers(ownership.owner[include.file], ownership.owner[include.target],
                              include, graph, ownership);
    };
    if (include.target == noId || include.disabled || !isCovered[include.file] ||
        !isCovered[include.target] || ids.of(include.file) == ids.of(include.target) ||
        std::ranges::any_of(rule.exceptions, coversIt))
      continue;
    includes.push_back(graph.idOf(include));
    nodes[ids.of(include.file).index()].next.push_back(&nodes[ids.of(include.target).index()]);
  }

  CycleNode top; // It leads to all, as LLVM searches from one node.
  llvm::append_range(top.next, llvm::make_pointer_range(nodes));
  IdVector<FileId, const CycleNode*> groupOf(nodes.size());
  for (auto group = llvm::scc_begin(&std::as_const(top)); !group.isAtEnd(); ++group)
    for (const CycleNode* node : *group)
      if (node != &top)
        groupOf[FileId(static_cast<size_t>(node - nodes.data()))] = group->front();
  std::erase_if(includes, [&](IncludeId id) {
    return groupOf[ids.of(graph.includes[id].file)] != groupOf[ids.of(graph.includes[id].target)];
  });
  return includes;
}

std::map<IncludeId, FileCycle> blameFileCycles(const std::vector<IncludeId>& includes,
                                               const Rule& rule, const IncludeGraph& graph,
                                               const Ownership& ownership, const Baseline& baseline,
                                               std::set<WantedDependency>& wanted) {
  using Standing = ComponentEdge::Standing;
  const CycleNodes nodes(graph, rule.between, ownership);
  const auto idOf = [&](FileId file) { return ComponentId(nodes.of(file).index()); };
  const auto nameAt = [&](ComponentId id) { return std::string(nodes.nameAt(FileId(id.index()))); };
  const auto nameOfEdge = [&](const ComponentEdge& edge) {
    return WantedDependency{rule.name, printable(nameAt(edge.from)), printable(nameAt(edge.to))};
  };
  std::set<std::pair<std::string_view, std::string_view>> accepted;
  for (const BaselineEntry& entry : baseline.entries)
    if (entry.isViolation && entry.kind == rule.name)
      accepted.emplace(entry.file, entry.target);

  std::map<std::pair<ComponentId, ComponentId>, std::vector<IncludeId>> byEnds;
  for (const IncludeId id : includes)
    byEnds[{idOf(graph.includes[id].file), idOf(graph.includes[id].target)}].push_back(id);
  std::vector<ComponentEdge> edges;
  for (auto& [ends, all] : byEnds) {
    ComponentEdge edge{ends.first, ends.second, 0, all.size(), Standing::New};
    bool isAccepted = false;
    bool isKnown = baseline.dependencies.contains(nameOfEdge(edge));
    for (const IncludeId id : all) {
      const std::string& file = graph.pathOf(graph.includes[id].file);
      const std::string& target = graph.pathOf(graph.includes[id].target);
      edge.compiled += graph.includes[id].compiled ? 1U : 0U;
      isAccepted |= accepted.contains({printable(file), printable(target)});
      isKnown |= baseline.baseIncludes && baseline.baseIncludes(file, target);
    }
    if (isAccepted || isKnown)
      edge.standing = isAccepted ? Standing::Blamed : Standing::Wanted;
    edges.push_back(edge);
    std::ranges::stable_partition(all, [&](IncludeId id) { return graph.includes[id].compiled; });
  }
  IdVector<ComponentId, size_t> users(graph.files.size());
  for (const Include& include : graph.includes)
    if (include.target != noId)
      ++users[idOf(include.target)];
  const std::map<ComponentId, double> places = orderNodes(edges, users);
  for (ComponentEdge& edge : edges)
    edge.runsBack = places.at(edge.to) < places.at(edge.from);

  std::map<IncludeId, FileCycle> cycles;
  for (const auto& [edge, blame] : llvm::zip(edges, blameCycles(edges, /*shortest=*/true))) {
    if (blame.wayBack.empty()) {
      wanted.insert(nameOfEdge(edge));
      continue;
    }
    FileCycle cycle;
    std::ranges::transform(blame.wayBack, std::back_inserter(cycle.names), nameAt);
    for (size_t step = 1; step < blame.wayBack.size(); ++step)
      cycle.wayBack.push_back(byEnds.at({blame.wayBack[step - 1], blame.wayBack[step]}).front());
    for (const IncludeId id : byEnds.at({edge.from, edge.to}))
      cycles.emplace(id, cycle);
  }
  return cycles;
}

} // namespace incmap::inline isolation
