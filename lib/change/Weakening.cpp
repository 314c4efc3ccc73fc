#include "change/Weakening.h"

#include "latent/Implications.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Text.h"

#include <algorithm>
#include <map>

namespace incmap::inline change {
namespace {

std::vector<std::string> namesOf(const std::optional<std::vector<ComponentId>>& components,
                                 const Policy& policy) {
  std::vector<std::string> names;
  for (const ComponentId component : components.value_or(std::vector<ComponentId>()))
    names.push_back(policy.nameOf(component));
  return names;
}

std::string describe(const Exception& exception, const Policy& policy) {
  std::vector<std::string> parts;
  for (const auto& [key, values] : {std::pair{"from", namesOf(exception.from, policy)},
                                    {"to", namesOf(exception.to, policy)},
                                    {"file", exception.file},
                                    {"target", exception.target}})
    if (!values.empty())
      parts.push_back(fmt::format("{} {}", key, join(values, ", ")));
  return join(parts, " ");
}

/// One thing that a rule forbids a component to do.
struct Demand {
  enum class Kind : uint8_t { Reach, Cycle, Header };

  Kind kind = Kind::Reach;
  ComponentId from = noId;
  ComponentId to = noId;
  std::string header = {};
  Between between = Between::Components;

  auto operator<=>(const Demand&) const = default;
};

std::vector<Demand> demandsOf(const Rule& rule, const Policy& policy) {
  std::vector<Demand> demands;
  for (const Ban& ban : rule.bans) {
    if (const NamedSet* only = policy.setOf(ban.only)) {
      for (const std::string& pattern : only->files)
        if (!isExclusion(pattern))
          demands.push_back({Demand::Kind::Header, ban.from, noId, "the private " + pattern});
      continue;
    }
    for (const ComponentId to : policy.components.ids())
      if (to != ban.from && ban.to.contains(to))
        demands.push_back({Demand::Kind::Reach, ban.from, to});
    for (size_t set = 0; set < policy.sets.size(); ++set)
      if (const ComponentId to = policy.idOfSet(set); to != ban.from && ban.to.lists(to))
        demands.push_back({Demand::Kind::Reach, ban.from, to});
  }
  for (const ComponentId member : rule.acyclic) // One that leaves can close any cycle unseen.
    demands.push_back({Demand::Kind::Cycle, member, noId, "", rule.between});
  for (const std::string& header : rule.headers)
    for (const ComponentId from : rule.barred)
      if (from != noId)
        demands.push_back({Demand::Kind::Header, from, noId, header});
  return demands;
}

class RuleComparer {
public:
  RuleComparer(const Policy& before, const Policy& after) : before_(before), after_(after) {
    for (const Rule& rule : after.rules)
      for (const Demand& demand : demandsOf(rule, after))
        enforcers_[demand].push_back(&rule);
  }

  Diagnostics run(const IncludeGraph& graph) && {
    followFiles(graph);
    for (const Rule& rule : before_.rules)
      compareRule(rule);
    for (const std::string& pattern : after_.ignore)
      if (!isExclusion(pattern) && !llvm::is_contained(before_.ignore, pattern))
        add(0, fmt::format("{} is now ignored", pattern));
    for (const std::string& pattern : before_.ignore)
      if (isExclusion(pattern) && !llvm::is_contained(after_.ignore, pattern))
        add(0, fmt::format("{} may be ignored now", pattern.substr(1)));
    Implications implications;
    for (const ComponentId old : before_.components.ids())
      for (const ComponentId successor : successors_[old])
        if (const Component& now = after_.components[successor];
            !now.assumed.empty() && now.assumed != before_.components[old].assumed &&
            (before_.components[old].assumed.empty() ||
             !implications.implies(before_.components[old].assumed, now.assumed)))
          add(now.line, fmt::format("{} now assumes {}, which rules out latent chains", now.name,
                                    now.assumed.text()));
    sortUnique(found_);
    return std::move(found_);
  }

private:
  void add(unsigned line, const std::string& what) {
    found_.push_back(weakening(what, after_.path, line));
  }

  /// Finds what each component has become: whichever ones hold its files now, or else its namesake.
  void followFiles(const IncludeGraph& graph) {
    const Ownership old = assignOwners(graph, before_);
    const Ownership now = assignOwners(graph, after_);
    std::map<ComponentId, std::vector<std::string>> dropped;
    for (const FileId file : graph.files.ids()) {
      if (old.owner[file] != noId && now.owner[file] != noId)
        successors_[old.owner[file]].insert(now.owner[file]);
      else if (old.owner[file] != noId)
        dropped[old.owner[file]].push_back(graph.pathOf(file));
    }
    for (const auto& [component, files] : dropped)
      add(0,
          fmt::format("{} of {} {} in no component now: {}", counted(files.size(), "file"),
                      before_.nameOf(component), files.size() == 1 ? "is" : "are", someOf(files)));
    successors_[noId] = {noId};
    for (const ComponentId component : before_.components.ids())
      if (const auto namesake =
              std::ranges::find(after_.components, before_.nameOf(component), &Component::name);
          successors_[component].empty() && namesake != after_.components.end())
        successors_[component] = {after_.components.idOf(*namesake)};
    for (const auto& [id, set] : old.sets)
      followSet(id, set.files, now, graph);
  }

  /// A set becomes its namesake, which may select fewer files.
  void followSet(ComponentId id, const FileSet& files, const Ownership& now,
                 const IncludeGraph& graph) {
    const std::string& name = before_.nameOf(id);
    const auto namesake = std::ranges::find(after_.sets, name, &NamedSet::name);
    if (namesake == after_.sets.end()) {
      successors_[id] = {after_.idOfSet(after_.sets.size())}; // No rule has this one.
      return;
    }
    const ComponentId successor =
        after_.idOfSet(static_cast<size_t>(namesake - after_.sets.begin()));
    successors_[id] = {successor};
    std::vector<std::string> dropped;
    for (const FileId file : graph.files.ids())
      if (files[file] && std::ranges::none_of(now.sets, [&](const auto& set) {
            return after_.nameOf(set.first) == name && set.second.files[file];
          }))
        dropped.push_back(graph.pathOf(file));
    if (!dropped.empty())
      add(namesake->line,
          fmt::format("{} no longer has {}", name.empty() ? "private" : "the set " + name,
                      someOf(dropped)));
  }

  /// How `now` falls short of `old`, in a demand that both make.
  std::vector<std::string> shortfallsOf(const Rule& now, const Rule& old,
                                        const Demand& demand) const {
    std::vector<std::string> all{describeMilder("severity", old.severity, now.severity),
                                 describeMilder("latent", old.latent, now.latent)};
    if (all.back().empty())
      all.back() = describeMilder("latent", old.newLatent, now.newLatent);
    if (old.unbuilt != old.newLatent || now.unbuilt != now.newLatent)
      all.push_back(describeMilder("unbuilt", old.unbuilt, now.unbuilt));
    if (now.direct && !old.direct)
      all.emplace_back("only direct includes count now");
    for (const Exception& exception : now.exceptions) {
      const std::string text = describe(exception, after_);
      if ((demand.kind == Demand::Kind::Cycle || exception.coversPair(demand.from, demand.to)) &&
          std::ranges::none_of(old.exceptions, [&](const Exception& each) {
            return describe(each, before_) == text;
          }))
        all.push_back("it has a new exception, " + text);
    }
    std::erase(all, "");
    return all;
  }

  std::string wordsFor(const Demand& demand) const {
    const std::string& from = before_.nameOf(demand.from);
    if (demand.kind == Demand::Kind::Cycle)
      return "cycles through " + from;
    return fmt::format("{} to {}", from,
                       demand.header.empty() ? before_.nameOf(demand.to) : demand.header);
  }

  /// Returns whether any rule still makes the demand.
  bool compareDemand(const Demand& demand, const Rule& old) {
    const std::vector<const Rule*>& rules = enforcers_[demand];
    if (rules.empty())
      return false;
    const Rule& best = **std::ranges::min_element(
        rules, {}, [&](const Rule* rule) { return shortfallsOf(*rule, old, demand).size(); });
    for (const std::string& shortfall : shortfallsOf(best, old, demand))
      add(best.line, fmt::format("in {}, {}", best.name, shortfall));
    return true;
  }

  void compareBudget(const Rule& old) {
    if (!old.growth || std::ranges::any_of(after_.rules, [&](const Rule& now) {
          return now.growth && now.growth <= old.growth && now.severity <= old.severity;
        }))
      return;
    const auto now = std::ranges::find(after_.rules, old.name, &Rule::name);
    add(now != after_.rules.end() ? now->line : 0,
        fmt::format("growth of over {}% is no longer {} {} [{}]", *old.growth,
                    old.severity == Severity::Error ? "an" : "a", toString(old.severity),
                    old.name));
  }

  void compareRule(const Rule& old) {
    compareBudget(old);
    std::vector<std::string> lost;
    for (const Demand& demand : demandsOf(old, before_))
      for (const ComponentId from : successors_[demand.from])
        for (const ComponentId to : successors_[demand.to])
          if (!compareDemand({demand.kind, from, to, demand.header, demand.between}, old))
            lost.push_back(wordsFor(demand));
    sortUnique(lost);
    const auto now = std::ranges::find(after_.rules, old.name, &Rule::name);
    if (!lost.empty() && now == after_.rules.end())
      add(0, fmt::format("{} is gone, which forbade {}", old.name, someOf(lost)));
    else if (!lost.empty())
      add(now->line, fmt::format("{} no longer forbids {}", old.name, someOf(lost)));
  }

  const Policy& before_;
  const Policy& after_;
  std::map<Demand, std::vector<const Rule*>> enforcers_;
  std::map<ComponentId, std::set<ComponentId>> successors_;
  Diagnostics found_;
};

} // namespace

Diagnostics findWeakerRules(const Policy& before, const Policy& after, const IncludeGraph& graph) {
  return RuleComparer(before, after).run(graph);
}

Diagnostic weakening(const std::string& how, const std::string& configuration, unsigned line) {
  return {Severity::Warning, "this change weakens the rules: " + how, configuration, line};
}

std::string describeMilder(std::string_view key, Reporting before, Reporting after) {
  if (!before || (after && *after <= *before))
    return "";
  return fmt::format("{} goes from {} to {}", key, toString(*before),
                     after ? toString(*after) : "ignore");
}

} // namespace incmap::inline change
