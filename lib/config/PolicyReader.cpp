#include "config/PolicyReader.h"

#include "config/ComponentReader.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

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
    latent_ = top.find("latent");
    unbuilt_ = top.find("unbuilt");
    for (const YamlNode* setting : {latent_, unbuilt_})
      fields_.reporting(setting, {}); // A wrong value is refused even without rules.
    for (const YamlNode* rule : fields_.items(top.find("rules")))
      policy_.rules.push_back(readRule(*rule));
    return std::move(policy_);
  }

private:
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

  Rule readRule(const YamlNode& node) const {
    const std::vector<std::string> kinds{"independent", "forbid",  "layers",
                                         "allow",       "acyclic", "external"};
    std::vector<std::string> keys{"name",   "severity", "latent", "unbuilt",
                                  "reason", "direct",   "except"};
    llvm::append_range(keys, kinds);
    fields_.expectKeys(node, keys);
    const auto isKind = [&](const YamlNode& item) { return llvm::is_contained(kinds, item.key); };
    if (std::ranges::count_if(node.items, isKind) != 1)
      failAt(fields_.path(), node.line, "a rule needs exactly one of: {}", join(kinds, ", "));
    const YamlNode& kind = fields_.required(node, std::ranges::find_if(node.items, isKind)->key);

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
    rule.direct = direct != nullptr ? fields_.flag(direct) : kind.key == "external";
    for (const YamlNode* exception : fields_.items(node.find("except")))
      readException(*exception, rule);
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
        (kind.key == "layers" || std::ranges::any_of(policy_.components, isComponent)))
      failAt(fields_.path(), kind.line, "'{}' needs at least two components, or it checks nothing",
             kind.key);
  }

  void readKind(const YamlNode& kind, Rule& rule) const {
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
    for (const auto& [from, usable] : allowed)
      rule.bans.push_back({from, ComponentSet(usable).complement(), /*stopsAtComponents=*/true,
                           !llvm::is_contained(unbounded, from)});
  }

  void readExternal(const YamlNode& kind, Rule& rule) const {
    fields_.expectKeys(kind, {"headers", "only", "from"});
    rule.headers = fields_.headerPatterns(&fields_.required(kind, "headers"));
    if (kind.find("from") == nullptr) {
      rule.mayNameThem = resolve(kind.find("only"));
      for (const YamlNode* user : fields_.items(kind.find("only")))
        rule.permissions.push_back({user->text, resolve(user), "", {}, user->line});
      return;
    }
    if (kind.find("only") != nullptr)
      failAt(fields_.path(), kind.line, "give either only or from, not both");
    rule.mayNameThem = without(everyComponent(), subjects(&fields_.required(kind, "from"), rule));
    rule.mayNameThem.emplace_back(noId);
  }

  const Fields& fields_;
  const std::string& root_;
  Diagnostics& warnings_;
  const SourceTree& tree_;
  Policy policy_;
  const YamlNode* latent_ = nullptr; // The defaults for rules.
  const YamlNode* unbuilt_ = nullptr;
  std::map<std::string, Components> byName_; // Components and groups.
};

} // namespace

Policy readPolicy(const YamlNode& top, const Fields& fields, const std::string& root,
                  Diagnostics& warnings, const SourceTree& tree) {
  return PolicyReader(fields, root, warnings, tree).read(top);
}

} // namespace incmap::inline config
