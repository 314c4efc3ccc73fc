#include "config/PolicyReader.h"

#include "config/ComponentReader.h"
#include "isolation/Diagrams.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <llvm/Support/Regex.h>

#include <algorithm>
#include <map>

namespace incmap::inline config {
namespace {

using Components = std::vector<ComponentId>;

class PolicyReader {
public:
  PolicyReader(const Fields& fields, const std::string& root, Diagnostics& warnings,
               const SourceTree& tree)
      : fields_(fields), root_(root), warnings_(warnings), tree_(tree) {}

  Policy read(const YamlNode& top) && {
    policy_.path = shortenPath(tree_.resolvedPath(fields_.path()), root_);
    policy_.ignore = fields_.patterns(top.find("ignore"));
    if (const YamlNode* components = top.find("components"))
      readComponents(*components, fields_, root_, tree_, policy_, warnings_);
    for (const ComponentId component : policy_.components.ids())
      byName_[policy_.nameOf(component)] = {component};
    for (const Group& group : policy_.groups)
      byName_[group.name] = group.members;
    if (const YamlNode* sets = top.find("sets"))
      readSets(*sets);
    latent_ = top.find("latent");
    unbuilt_ = top.find("unbuilt");
    for (const YamlNode* setting : {latent_, unbuilt_})
      fields_.reporting(setting, {}); // A wrong value is refused even without rules.
    for (const YamlNode* rule : fields_.items(top.find("rules")))
      policy_.rules.push_back(readRule(*rule));
    return std::move(policy_);
  }

private:
  void readSets(const YamlNode& all) {
    if (all.kind == YamlNode::Kind::List || all.kind == YamlNode::Kind::Text)
      failAt(fields_.path(), all.line, "write sets as name: {{ files: [pattern] }}");
    for (const YamlNode& node : all.items) {
      fields_.expectKeys(node, {"files", "components", "optional"});
      if (byName_.contains(node.key) || node.key.empty())
        failAt(fields_.path(), node.line,
               "the set '{}' needs a name that no component or group has; rename it", node.key);
      NamedSet set{node.key, fields_.patterns(node.find("files")), resolve(node.find("components")),
                   node.line, fields_.flag(node.find("optional"))};
      if (std::ranges::any_of(set.components,
                              [&](ComponentId id) { return policy_.setOf(id) != nullptr; }))
        failAt(fields_.path(), node.line,
               "the set '{}' names another set; repeat that one's "
               "patterns or components instead",
               node.key);
      if (node.find("components") == nullptr && std::ranges::all_of(set.files, isExclusion))
        failAt(fields_.path(), node.line,
               "the set '{}' selects nothing; give it files or components", node.key);
      byName_[node.key] = {addSet(std::move(set))};
    }
  }

  ComponentId addSet(NamedSet set) {
    policy_.sets.push_back(std::move(set));
    return policy_.idOfSet(policy_.sets.size() - 1);
  }

  Components setsAmong(Components ids) const {
    std::erase_if(ids, [&](ComponentId id) { return policy_.setOf(id) == nullptr; });
    return ids;
  }

  /// With noId, for the files in none.
  Components everyOwner() const {
    Components all = everyComponent();
    all.emplace_back(noId);
    return all;
  }

  Components everyComponent() const {
    Components all;
    std::ranges::copy(policy_.components.ids(), std::back_inserter(all));
    return all;
  }

  Components resolve(const std::string& name, unsigned line) const {
    if (const auto known = byName_.find(name); known != byName_.end())
      return known->second;
    if (name == "*")
      return everyComponent();
    std::vector<std::string> names;
    names.reserve(byName_.size());
    for (const auto& entry : byName_)
      names.push_back(entry.first);
    failAt(fields_.path(), line, "unknown component '{}'; {}", name, suggestion(name, names));
  }

  Components resolve(const YamlNode* node) const {
    Components all;
    for (const YamlNode* item : fields_.items(node))
      llvm::append_range(all, resolve(fields_.text(item), item->line));
    sortUnique(all);
    return all;
  }

  /// As resolve(), for names that say what a rule is about.
  Components subjects(const YamlNode* node, Rule& rule) const {
    for (const std::string& name : fields_.texts(node))
      rule.subjects.insert(name);
    return resolve(node);
  }

  Rule readRule(const YamlNode& node) {
    const std::vector<std::string> kinds{"independent", "forbid",  "layers",  "allow", "acyclic",
                                         "external",    "private", "diagram", "links", "budget"};
    const std::map<std::string, std::vector<std::string>> kindsTaking{
        {"between", {"acyclic"}},
        {"transitive", {"diagram"}},
        {"reversed", {"diagram"}},
        {"nodes", {"diagram", "links"}}};
    std::vector<std::string> keys{"name",   "severity", "latent", "unbuilt",
                                  "reason", "direct",   "except"};
    llvm::append_range(keys, kinds);
    llvm::append_range(keys, llvm::make_first_range(kindsTaking));
    fields_.expectKeys(node, keys);
    const auto isKind = [&](const YamlNode& item) { return llvm::is_contained(kinds, item.key); };
    if (std::ranges::count_if(node.items, isKind) != 1)
      failAt(fields_.path(), node.line, "a rule needs exactly one of: {}", join(kinds, ", "));
    const YamlNode& kind = fields_.required(node, std::ranges::find_if(node.items, isKind)->key);
    for (const auto& [key, takers] : kindsTaking)
      if (const YamlNode* item = node.find(key);
          item != nullptr && !llvm::is_contained(takers, kind.key))
        failAt(fields_.path(), item->line, "'{}' goes with '{}'; remove it from this rule", key,
               join(takers, "' or '"));

    Rule rule;
    rule.line = node.line;
    rule.name = fields_.text(node.find("name"));
    if (rule.name.empty())
      rule.name = kind.key;
    if (std::ranges::count(policy_.rules, rule.name, &Rule::name) > 0)
      failAt(fields_.path(), node.line, "two rules are named '{}'; give each its own name",
             rule.name);
    if (const YamlNode* severity = node.find("severity"))
      rule.severity =
          static_cast<Severity>(fields_.choice(*severity, {"error", "warning", "note"}));
    const auto latentOr = [&](Reporting usual) {
      return fields_.reporting(node.find("latent"), fields_.reporting(latent_, usual));
    };
    rule.latent = latentOr(rule.latent);
    rule.newLatent = latentOr(rule.newLatent);
    rule.unbuilt = fields_.reporting(node.find("unbuilt"),
                                     fields_.reporting(unbuilt_, latentOr(rule.unbuilt)));
    rule.reason = replaceAll(trimmed(fields_.text(node.find("reason"))), "\n", " ");
    const YamlNode* direct = node.find("direct");
    rule.direct =
        direct != nullptr ? fields_.flag(direct) : isOneOf(kind.key, {"external", "private"});
    for (const YamlNode* exception : fields_.items(node.find("except")))
      readException(*exception, rule);
    if (const YamlNode* between = node.find("between"))
      rule.between =
          static_cast<Between>(fields_.choice(*between, {"components", "files", "stems"}));
    if (isOneOf(kind.key, {"diagram", "links"}))
      readDiagramRule(node, kind, rule);
    else if (kind.key == "budget")
      rule.growth = readBudget(node, kind);
    else
      readKind(kind, rule);
    return rule;
  }

  void readException(const YamlNode& node, Rule& rule) const {
    fields_.expectKeys(node, {"from", "to", "file", "target", "reason"});
    const auto side = [&](const char* key) {
      return fields_.items(node.find(key)).empty() ? std::nullopt
                                                   : std::optional(resolve(node.find(key)));
    };
    Exception exception{side("from"), side("to"), fields_.patterns(node.find("file")),
                        fields_.headerPatterns(node.find("target")), node.line};
    if (!exception.from && !exception.to && exception.file.empty() && exception.target.empty())
      failAt(fields_.path(), node.line,
             "this exception would cover everything; give from, to, file or target");
    rule.exceptions.push_back(std::move(exception));
  }

  /// A lone group may have one folder today and more tomorrow; a lone component is a mistake.
  void requireSeveral(const YamlNode& kind) const {
    const std::vector<const YamlNode*> items = fields_.items(&kind);
    const auto isComponent = [&](const Component& component) {
      return component.name == items.front()->text;
    };
    if (items.size() == 1 &&
        (kind.key == "layers" ||
         std::ranges::count(policy_.sets, items.front()->text, &NamedSet::name) > 0 ||
         std::ranges::any_of(policy_.components, isComponent)))
      failAt(fields_.path(), kind.line, "'{}' needs at least two components, or it checks nothing",
             kind.key);
  }

  void readKind(const YamlNode& kind, Rule& rule) {
    if (kind.key == "independent") {
      requireSeveral(kind);
      const Components members = subjects(&kind, rule);
      const ComponentSet others(members);
      for (const ComponentId member : members)
        rule.bans.push_back({member, others});
    } else if (kind.key == "forbid") {
      fields_.expectKeys(kind, {"from", "to"});
      const Components starts = subjects(&fields_.required(kind, "from"), rule);
      const ComponentSet ends(subjects(&fields_.required(kind, "to"), rule));
      for (const ComponentId from : starts)
        rule.bans.push_back({from, ends});
    } else if (kind.key == "layers") {
      requireSeveral(kind);
      readLayers(kind, rule);
    } else if (kind.key == "allow") {
      readAllowList(kind, rule);
    } else if (kind.key == "private") {
      const ComponentId files =
          addSet({.name = "", .files = fields_.patterns(&kind), .line = kind.line});
      for (const ComponentId from : everyOwner())
        rule.bans.push_back({.from = from, .to = ComponentSet().complement(), .only = files});
    } else if (kind.key == "acyclic" && rule.between != Between::Components) {
      rule.acyclic = kind.text == "true" ? everyOwner() : subjects(&kind, rule);
    } else if (kind.key == "acyclic") {
      requireSeveral(kind);
      if (kind.text == "true")
        rule.subjects = {"*"};
      rule.acyclic = kind.text == "true" ? everyComponent() : subjects(&kind, rule);
    } else {
      readExternal(kind, rule);
    }
  }

  void readLayers(const YamlNode& kind, Rule& rule) const {
    Components all;
    std::vector<size_t> above; // For each of those, how many lie in higher layers.
    for (const YamlNode* layer : fields_.items(&kind)) {
      const size_t higher = all.size();
      llvm::append_range(all, subjects(layer, rule));
      above.resize(all.size(), higher);
    }
    const ComponentSet layers(all);
    for (size_t index = 0; index < all.size(); ++index)
      rule.bans.push_back({all[index], layers.first(above[index])});
  }

  void readAllowList(const YamlNode& kind, Rule& rule) const {
    if (kind.kind != YamlNode::Kind::Map)
      failAt(fields_.path(), kind.line, "write allow as {{ component: [those it may use] }}");
    std::map<ComponentId, Components> allowed;
    Components unbounded;
    for (const YamlNode& entry : kind.items) {
      const Components users = resolve(entry.key, entry.line);
      rule.subjects.insert(entry.key);
      for (const ComponentId from : users)
        llvm::append_range(allowed[from], resolve(&entry));
      for (const YamlNode* used : fields_.items(&entry))
        if (used->text == "*")
          llvm::append_range(unbounded, users);
        else
          rule.permissions.push_back(
              {entry.key, users, fields_.text(used), resolve(used), used->line});
    }
    for (auto& [from, usable] : allowed) {
      usable.push_back(from);
      rule.bans.push_back({from, ComponentSet(usable).complement(), ComponentSet().complement(),
                           !llvm::is_contained(unbounded, from), setsAmong(usable)});
    }
  }

  void readExternal(const YamlNode& kind, Rule& rule) const {
    fields_.expectKeys(kind, {"headers", "only", "from"});
    rule.headers = fields_.headerPatterns(&fields_.required(kind, "headers"));
    if (std::ranges::any_of(rule.headers, isExclusion))
      failAt(fields_.path(), kind.line,
             "`external` takes no ! pattern; name that header as the target of an exception");
    if (kind.find("from") == nullptr) {
      const Components users = resolve(kind.find("only"));
      rule.barred = without(everyOwner(), users);
      rule.exempt = setsAmong(users);
      for (const YamlNode* user : fields_.items(kind.find("only")))
        rule.permissions.push_back({user->text, resolve(user), "", {}, user->line});
      return;
    }
    if (kind.find("only") != nullptr)
      failAt(fields_.path(), kind.line, "give either only or from, not both");
    rule.barred = subjects(&fields_.required(kind, "from"), rule);
  }

  double readBudget(const YamlNode& node, const YamlNode& kind) const {
    for (const char* key : {"latent", "unbuilt", "direct", "except"})
      if (const YamlNode* item = node.find(key))
        failAt(fields_.path(), item->line, "'{}' has no effect on a budget; remove it", key);
    if (kind.kind != YamlNode::Kind::Map)
      failAt(fields_.path(), kind.line, "write budget as {{ growth: 2% }}");
    fields_.expectKeys(kind, {"growth"});
    const YamlNode& growth = fields_.required(kind, "growth");
    const std::string text = fields_.text(&growth);
    static const llvm::Regex form("^[0-9]{1,9}(\\.[0-9]{1,9})? ?%$");
    double percent = 0;
    if (!form.match(text) || llvm::StringRef(text).rtrim(" %").getAsDouble(percent))
      failAt(fields_.path(), growth.line,
             "growth is a share of the base's input, such as 2% or 0.5%, not '{}'", text);
    return percent;
  }

  void readDiagramRule(const YamlNode& node, const YamlNode& kind, Rule& rule) const {
    RuleDiagram diagram{.isLinks = kind.key == "links",
                        .file = withoutDots(fields_.text(&kind)),
                        .transitive = fields_.flag(node.find("transitive")),
                        .reversed = fields_.flag(node.find("reversed")),
                        .names = byName_};
    if (const std::string written = fields_.text(&kind);
        contains(written, "#") && tree_.isAbsent(joinPath(root_, written))) {
      diagram.heading = written.substr(written.rfind('#') + 1);
      diagram.file = withoutDots(written.substr(0, written.rfind('#')));
    }
    if (const YamlNode* nodes = node.find("nodes")) {
      if (nodes->kind != YamlNode::Kind::Map)
        failAt(fields_.path(), nodes->line, "write nodes as {{ \"Node\": [its components] }}");
      for (const YamlNode& entry : nodes->items)
        diagram.givenNodes[entry.key] = resolve(&entry);
    }
    rule.diagram = std::move(diagram);
    loadDiagram(rule, policy_, root_, tree_);
  }

  const Fields& fields_;
  const std::string& root_;
  Diagnostics& warnings_;
  const SourceTree& tree_;
  Policy policy_;
  const YamlNode* latent_ = nullptr; // The defaults for rules.
  const YamlNode* unbuilt_ = nullptr;
  std::map<std::string, Components> byName_; // Components, groups and sets.
};

} // namespace

Policy readPolicy(const YamlNode& top, const Fields& fields, const std::string& root,
                  Diagnostics& warnings, const SourceTree& tree) {
  return PolicyReader(fields, root, warnings, tree).read(top);
}

} // namespace incmap::inline config
