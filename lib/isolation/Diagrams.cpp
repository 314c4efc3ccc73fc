#include "isolation/Diagrams.h"

#include "graph/Search.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>

namespace incmap::inline isolation {
namespace {

using NodeLists = std::vector<std::vector<size_t>>;

/// CMake writes a target's aliases after its name.
std::string shownName(const Diagram::Node& node, const RuleDiagram& diagram) {
  const std::string& name = node.label.empty() ? node.id : node.label;
  return diagram.isLinks ? name.substr(0, name.find(" (")) : name;
}

std::vector<ComponentId> meaningOf(const Diagram::Node& node, const RuleDiagram& diagram) {
  if (diagram.isLinks && (node.isBox || !node.id.starts_with("node") || node.label.empty()))
    return {}; // The legend.
  const std::string name = shownName(node, diagram);
  for (const auto* known : {&diagram.givenNodes, &diagram.names})
    for (const std::string& each : {name, diagram.isLinks ? name : node.id})
      if (const auto found = known->find(each); found != known->end())
        return found->second;
  return {};
}

/// A box counts only at the end of an arrow, and one of no known name stands for what it holds.
std::vector<std::vector<ComponentId>> meaningsOf(const RuleDiagram& diagram) {
  const std::vector<Diagram::Node>& nodes = diagram.read.nodes;
  std::vector<std::vector<ComponentId>> own;
  std::vector<bool> hasArrow(nodes.size());
  own.reserve(nodes.size());
  for (const Diagram::Node& node : nodes)
    own.push_back(meaningOf(node, diagram));
  for (const Diagram::Arrow& arrow : diagram.read.arrows)
    hasArrow[arrow.from] = hasArrow[arrow.to] = true;
  std::vector<std::vector<ComponentId>> all = own;
  for (size_t node = 0; node < nodes.size(); ++node) {
    if (nodes[node].isBox && !hasArrow[node])
      all[node].clear();
    else if (own[node].empty())
      for (const size_t member : nodes[node].members)
        llvm::append_range(all[node], own[member]);
    sortUnique(all[node]);
  }
  return all;
}

/// Which nodes each component has, and where their arrows lead.
class Permissions {
public:
  explicit Permissions(const RuleDiagram& diagram)
      : diagram_(diagram), direct_(diagram.read.nodes.size()), onwards_(direct_) {
    for (size_t node = 0; node < diagram.standsFor.size(); ++node)
      for (const ComponentId id : diagram.standsFor[node]) {
        nodesOf_.resize(std::max<size_t>(nodesOf_.size(), id.index() + 1));
        nodesOf_[id.index()].push_back(node);
      }
    for (const Diagram::Arrow& arrow : diagram.read.arrows) {
      direct_[arrow.from].push_back(arrow.to);
      // CMake dots a PRIVATE link, whose headers are not passed on.
      if (diagram.isLinks ? arrow.style != "dotted" : diagram.transitive)
        onwards_[arrow.from].push_back(arrow.to);
    }
  }

  std::vector<ComponentId> drawn() const {
    std::vector<ComponentId> components;
    for (uint32_t index = 0; index < nodesOf_.size(); ++index)
      if (!nodesOf_[index].empty())
        components.emplace_back(index);
    return components;
  }

  /// Sorted. What shares a node with it counts too, unless that is only a box round both.
  std::vector<ComponentId> usableBy(ComponentId user) const {
    llvm::BitVector isUsable(static_cast<unsigned>(nodesOf_.size()));
    std::vector<size_t> reached;
    std::vector<bool> isReached(direct_.size());
    const auto follow = [&](const std::vector<size_t>& heads) {
      for (const size_t head : heads) {
        if (!isReached[head])
          reached.push_back(head);
        isReached[head] = true;
      }
    };
    for (const size_t node : nodesOf_[user.index()]) {
      follow(direct_[node]);
      if (!diagram_.read.nodes[node].isBox)
        for (const ComponentId id : diagram_.standsFor[node])
          isUsable.set(id.index());
    }
    for (size_t next = 0; next < reached.size(); ++next) { // NOLINT(*-loop-convert): it grows.
      follow(onwards_[reached[next]]);
      for (const ComponentId id : diagram_.standsFor[reached[next]]) {
        isUsable.set(id.index());
        for (const size_t twin : nodesOf_[id.index()])
          follow(onwards_[twin]);
      }
    }
    std::vector<ComponentId> usable;
    usable.reserve(isUsable.count());
    for (const unsigned index : isUsable.set_bits())
      usable.emplace_back(index);
    return usable;
  }

private:
  const RuleDiagram& diagram_;
  NodeLists direct_;
  NodeLists onwards_; // The arrows that a path may take after its first.
  NodeLists nodesOf_; // By component.
};

class FaultFinder {
public:
  FaultFinder(const Rule& rule, const RuleDiagram& diagram, const IncludeGraph& graph,
              const Policy& policy, const Ownership& ownership)
      : rule_(rule), diagram_(diagram), graph_(graph), policy_(policy), ownership_(ownership) {
    for (const std::vector<ComponentId>& ids : diagram.standsFor)
      for (const ComponentId id : ids)
        drawn_[id];
    for (const FileId file : graph.files.ids())
      if (const auto part = drawn_.find(ownership.owner[file]); part != drawn_.end())
        part->second.files.push_back(file);
    for (auto& [id, part] : drawn_) {
      byName_[policy.nameOf(id)] = id;
      if (ownership.isSet(id)) {
        sets_.push_back(id);
        part.files = ownership.filesOf(id);
      }
      if (!policy.isThirdParty(id))
        part.entries = entriesFrom(part.files, graph, ownership);
    }
  }

  std::vector<DiagramFault> run() && {
    for (const Diagram::Arrow& arrow : diagram_.read.arrows)
      if (!isBorneOut(arrow))
        add(DiagramFault::Kind::UnusedArrow, arrow.line, nameOfNode(arrow.from),
            nameOfNode(arrow.to));
    addMissingNodes();
    for (size_t node = 0; node < diagram_.read.nodes.size(); ++node)
      if (const Diagram::Node& each = diagram_.read.nodes[node];
          diagram_.standsFor[node].empty() && !each.isBox)
        add(DiagramFault::Kind::UnknownNode, each.line, nameOfNode(node), "");
    return std::move(faults_);
  }

private:
  struct Part {
    std::vector<FileId> files;
    std::vector<IncludeId> entries;
    std::optional<llvm::DenseSet<ComponentId>> used = {};
  };

  DiagramFault& add(DiagramFault::Kind kind, unsigned line, std::string from, std::string to) {
    return faults_.emplace_back(
        DiagramFault{kind, rule_.name, diagram_.file, line, std::move(from), std::move(to)});
  }

  std::string nameOfNode(size_t node) const {
    const std::vector<ComponentId>& ids = diagram_.standsFor[node];
    return ids.size() == 1 ? policy_.nameOf(ids.front())
                           : shownName(diagram_.read.nodes[node], diagram_);
  }

  /// The components and drawn sets that it includes, or with `transitive` reaches.
  const llvm::DenseSet<ComponentId>& usedBy(Part& part) const {
    if (part.used)
      return *part.used;
    llvm::DenseSet<ComponentId>& used = part.used.emplace();
    const auto follows = [&](const Include& include) {
      return !include.disabled && !ownership_.ignored[include.target] &&
             (diagram_.transitive || ownership_.owner[include.target] == noId);
    };
    for (const FileId file : reachable(graph_, part.files, follows)) {
      for (const Include& include : graph_.includesOf(file)) {
        if (const ComponentId owner = ownership_.ownerOfTarget(include);
            owner != noId && !include.disabled)
          used.insert(owner);
        for (const ComponentId set : sets_)
          if (!include.disabled && ownership_.holdsTarget(set, include))
            used.insert(set);
        // A header that is yet to be generated, such as acme/net.hpp, may well lead into net.
        if (include.target == noId && !include.disabled)
          for (const std::string_view segment : split(include.spelling.text(), '/'))
            if (const auto named = byName_.find(baseNameOf(segment)); named != byName_.end())
              used.insert(named->second);
      }
    }
    return used;
  }

  /// True too where the sources cannot tell, as of a third party or of a component that is absent.
  bool isBorneOut(const Diagram::Arrow& arrow) {
    const std::vector<ComponentId>& ends = diagram_.standsFor[arrow.to];
    const auto isUnseen = [&](ComponentId id) {
      return drawn_.at(id).files.empty() && !policy_.isThirdParty(id);
    };
    const auto usesAnEnd = [&](ComponentId user) {
      return policy_.isThirdParty(user) || isUnseen(user) ||
             std::ranges::any_of(ends, [&](ComponentId end) {
               return end == user || isUnseen(end) || usedBy(drawn_.at(user)).contains(end);
             });
    };
    return ends.empty() || diagram_.standsFor[arrow.from].empty() ||
           std::ranges::any_of(diagram_.standsFor[arrow.from], usesAnEnd);
  }

  /// Each lies on the line of the first node that includes it.
  void addMissingNodes() {
    std::set<ComponentId> missing;
    for (size_t node = 0; node < diagram_.standsFor.size(); ++node) {
      for (const ComponentId user : diagram_.standsFor[node]) {
        for (const IncludeId id : drawn_.at(user).entries) {
          const Include& include = graph_.includes[id];
          const ComponentId used = ownership_.ownerOfTarget(include);
          const auto isDrawnIn = [&](ComponentId set) {
            return ownership_.holdsTarget(set, include);
          };
          const auto excuses = [&](const Exception& exception) {
            return exception.covers(user, used, include, graph_, ownership_);
          };
          if (!drawn_.contains(used) && std::ranges::none_of(sets_, isDrawnIn) &&
              std::ranges::none_of(rule_.exceptions, excuses) && missing.insert(used).second)
            add(DiagramFault::Kind::MissingNode, diagram_.read.nodes[node].line,
                policy_.nameOf(used), "")
                .detail = fmt::format("{} includes it at {}:{}", policy_.nameOf(user),
                                      graph_.pathOf(include.file), include.line);
        }
      }
    }
  }

  const Rule& rule_;
  const RuleDiagram& diagram_;
  const IncludeGraph& graph_;
  const Policy& policy_;
  const Ownership& ownership_;
  std::map<ComponentId, Part> drawn_;
  std::map<std::string_view, ComponentId> byName_;
  std::vector<ComponentId> sets_; // Those that are drawn.
  std::vector<DiagramFault> faults_;
};

/// The files that some other component's files lead to.
FileSet exposedFiles(const IncludeGraph& graph, const Ownership& ownership) {
  std::vector<FileId> entered;
  for (const Include& include : graph.includes)
    if (include.target != noId && !include.disabled && ownership.owner[include.file] != noId &&
        ownership.owner[include.file] != ownership.owner[include.target])
      entered.push_back(include.target);
  return asSet(graph,
               reachable(graph, entered, [](const Include& each) { return !each.disabled; }));
}

} // namespace

void loadDiagram(Rule& rule, const Policy& policy, const std::string& root,
                 const SourceTree& tree) {
  if (!rule.diagram)
    return;
  RuleDiagram& diagram = *rule.diagram;
  const std::string path = joinPath(root, diagram.file);
  try {
    if (tree.isAbsent(path))
      fail(diagram.file, "the rule {} needs this file, and there is none; {}", rule.name,
           diagram.isLinks
               ? fmt::format("add --graphviz={} to the command that configures the build",
                             diagram.file)
               : "mend the path, which starts at the root");
    Diagram read =
        readDiagram(tree.readText(path, limits::settingsBytes), diagram.heading, diagram.file);
    const auto isTarget = [](const Diagram::Node& node) { return node.id.starts_with("node"); };
    if (diagram.isLinks && std::ranges::none_of(read.nodes, isTarget))
      fail(diagram.file, "has no targets; name the file that cmake --graphviz wrote, or write "
                         "`diagram` for one that people drew");
    bindDiagram(std::move(read), rule, policy);
  } catch (const InputError& error) {
    diagram.error = error;
  }
}

void bindDiagram(Diagram read, Rule& rule, const Policy& policy) {
  if (!rule.diagram)
    return;
  RuleDiagram& diagram = *rule.diagram;
  diagram.read = std::move(read);
  diagram.standsFor = meaningsOf(diagram);
  for (Diagram::Arrow& arrow : diagram.read.arrows) {
    if (!arrow.hasHead && !diagram.standsFor[arrow.from].empty() &&
        !diagram.standsFor[arrow.to].empty())
      failAt(diagram.file, arrow.line,
             "the line between {} and {} has no direction; write --> or <-->, or ~~~ if it only "
             "lays the nodes out",
             diagram.read.nodes[arrow.from].id, diagram.read.nodes[arrow.to].id);
    if (diagram.reversed)
      std::swap(arrow.from, arrow.to);
  }
  std::erase_if(diagram.read.arrows, [](const Diagram::Arrow& arrow) { return !arrow.hasHead; });

  const Permissions permissions(diagram);
  const std::vector<ComponentId> drawn = permissions.drawn();
  const ComponentSet all(drawn);
  // What an undrawn component includes is its own business, unless it is compiled into a target.
  const ComponentSet stops = diagram.isLinks ? all : ComponentSet().complement();
  rule.bans.clear();
  for (const ComponentId user : drawn) {
    std::vector<ComponentId> usable = permissions.usableBy(user);
    Ban& ban = rule.bans.emplace_back(Ban{user, all.without(usable), stops});
    usable.push_back(user);
    std::ranges::copy_if(usable, std::back_inserter(ban.spared), [&](ComponentId id) {
      return !policy.sets.empty() && (policy.setOf(id) != nullptr || id != user);
    });
  }
}

void requireDiagrams(const Policy& policy) {
  for (const Rule& rule : policy.rules)
    if (rule.diagram && rule.diagram->error)
      throw InputError(*rule.diagram->error);
}

std::vector<DiagramFault> findDiagramFaults(const IncludeGraph& graph, const Policy& policy,
                                            const Ownership& ownership) {
  std::vector<DiagramFault> faults;
  for (const Rule& rule : policy.rules)
    if (rule.diagram && !rule.diagram->isLinks)
      llvm::append_range(faults, FaultFinder(rule, *rule.diagram, graph, policy, ownership).run());
  const auto keyOf = [](const DiagramFault& each) {
    return std::tie(each.file, each.line, each.kind, each.from, each.to, each.rule);
  };
  std::ranges::sort(faults, {}, keyOf);
  faults.erase(std::ranges::unique(faults, {}, keyOf).begin(), faults.end());
  return faults;
}

Diagnostics findUnboundNames(const Policy& policy) {
  Diagnostics found;
  for (const Rule& rule : policy.rules) {
    if (!rule.diagram)
      continue;
    const RuleDiagram& diagram = *rule.diagram;
    auto unused = diagram.givenNodes;
    for (const Diagram::Node& node : diagram.read.nodes)
      for (const std::string& name : {node.id, shownName(node, diagram)})
        unused.erase(name);
    for (const auto& [name, ids] : unused)
      found.push_back({Severity::Warning,
                       fmt::format("{} has no node '{}'; mend it or remove it from `nodes`",
                                   diagram.file, name),
                       policy.path, rule.line});
    const ComponentSet drawn(Permissions(diagram).drawn());
    std::vector<std::string> left;
    for (const ComponentId id : policy.components.ids())
      if (diagram.isLinks && !drawn.contains(id) && !policy.isThirdParty(id))
        left.push_back(policy.nameOf(id));
    if (!left.empty())
      found.push_back({Severity::Warning,
                       fmt::format("the rule {} does not cover {}, as {} has no target of that "
                                   "name; rename the component, or give its target in `nodes`",
                                   rule.name, someOf(left), diagram.file),
                       policy.path, rule.line, left});
  }
  return found;
}

void addRemedies(std::vector<Violation>& violations, const IncludeGraph& graph,
                 const Policy& policy, const Ownership& ownership) {
  for (const Rule& rule : policy.rules) {
    if (!rule.diagram)
      continue;
    const RuleDiagram& diagram = *rule.diagram;
    std::map<std::string, const Diagram::Node*> nodes; // By component.
    for (const auto& [node, ids] : llvm::zip(diagram.read.nodes, diagram.standsFor))
      for (const ComponentId id : ids)
        nodes.try_emplace(policy.nameOf(id), &node);
    const FileSet exposed = diagram.isLinks ? exposedFiles(graph, ownership) : FileSet();
    for (Violation& violation : violations) {
      if (violation.rule != rule.name)
        continue;
      const std::string from = shownName(*nodes.at(violation.from), diagram);
      const std::string to = shownName(*nodes.at(violation.to), diagram);
      if (!diagram.isLinks) {
        violation.remedy =
            fmt::format("no arrow permits it; if it is meant, draw {} -> {} in {}",
                        diagram.reversed ? to : from, diagram.reversed ? from : to, diagram.file);
        continue;
      }
      const std::optional<FileId> file = graph.find(violation.path.entry.file);
      std::string_view scope = file && exposed[*file] ? "PUBLIC" : "PRIVATE";
      if (nodes.at(violation.from)->shape == "pentagon") // CMake's for a library without sources.
        scope = "INTERFACE";
      violation.remedy =
          fmt::format("no link permits it; if it is meant, add target_link_libraries({} {} {})",
                      from, scope, to);
    }
  }
}

} // namespace incmap::inline isolation
