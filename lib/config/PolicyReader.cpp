#include "config/PolicyReader.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/SourceTree.h"
#include "support/Text.h"

#include <algorithm>
#include <map>

namespace incmap {
namespace {

using Components = std::vector<ComponentId>;

std::vector<std::string> foldersMatching(const std::string& pattern, const std::string& root,
                                         const SourceTree& tree) {
  std::vector<std::string> found{""};
  for (const std::string_view segment : split(pattern, '/')) {
    std::vector<std::string> deeper;
    for (const std::string& folder : found)
      for (const FolderEntry& entry : tree.listFolder(joinPath(root, folder)).entries)
        if (entry.kind == PathKind::Folder && !entry.isSymlink && entry.name[0] != '.' &&
            matchesName(std::string(segment), entry.name))
          deeper.push_back(joinPath(folder, entry.name));
    found = std::move(deeper);
  }
  return found;
}

class PolicyReader {
public:
  PolicyReader(const Fields& fields, const std::string& root, Diagnostics& warnings,
               const SourceTree& tree)
      : fields_(fields), root_(root), warnings_(warnings), tree_(tree) {}

  Policy read(const YamlNode& top) && {
    policy_.path = shortenPath(tree_.resolvedPath(fields_.path()), root_);
    policy_.ignore = fields_.patterns(top.find("ignore"));
    if (const YamlNode* components = top.find("components"))
      readComponents(*components);
    Rule defaults;
    readLatent(top.find("latent"), defaults);
    for (const YamlNode* rule : fields_.items(top.find("rules")))
      policy_.rules.push_back(readRule(*rule, defaults));
    return std::move(policy_);
  }

private:
  ComponentId declare(const Component& component) {
    const ComponentId id = policy_.components.add(component);
    byName_[component.name] = {id};
    return id;
  }

  void readComponents(const YamlNode& all) {
    if (all.kind == YamlNode::Kind::List || all.kind == YamlNode::Kind::Text)
      failAt(fields_.path(), all.line, "write components as name: {{ files: [pattern] }}");
    for (const YamlNode& node : all.items) {
      fields_.expectKeys(node, {"files", "names", "folders", "optional"});
      const Component component{node.key, fields_.patterns(node.find("files")),
                                fields_.texts(node.find("names")), node.line,
                                fields_.flag(node.find("optional"))};
      if ((component.files.empty() && component.names.empty()) == (node.find("folders") == nullptr))
        failAt(fields_.path(), node.line, "component '{}' needs either files and names, or folders",
               node.key);
      if (node.find("folders") == nullptr)
        declare(component);
    }
    const Policy named = policy_;
    for (const YamlNode& node : all.items)
      if (const YamlNode* folders = node.find("folders"))
        declareEachFolder(node, *folders, named);
  }

  bool holdsNoSources(const std::string& folder) const {
    const TreeListing listing = tree_.listSources(joinPath(root_, folder));
    return listing.files.empty() && listing.unreadable.empty();
  }

  /// A folder that is ignored, or that a named component takes, is not part of the group.
  void declareEachFolder(const YamlNode& group, const YamlNode& patterns, const Policy& named) {
    Components members;
    for (std::string pattern : fields_.texts(&patterns)) {
      pattern = withoutDots(pattern);
      const std::vector<std::string> folders = foldersMatching(pattern, root_, tree_);
      if (folders.empty())
        warnings_.push_back({Severity::Warning,
                             fmt::format("the pattern '{}' matches no folder", pattern),
                             policy_.path, group.line});
      for (const std::string& folder : folders) {
        const std::string inside = folder + "/file";
        const auto takesFolder = [&](const std::string& other) {
          return literalPrefix(other).size() >= folder.size() && matchesPath(other, inside);
        };
        const ComponentId owner = named.ownerOf(inside);
        if (matchesAnyPath(policy_.ignore, inside) || holdsNoSources(folder) ||
            (owner != noId && std::ranges::any_of(named.components[owner].files, takesFolder)))
          continue;
        const std::string name(nameOf(folder));
        members.push_back(declare({byName_.contains(name) || name == group.key ? folder : name,
                                   {folder + "/**"},
                                   {},
                                   group.line}));
      }
    }
    byName_[group.key] = std::move(members);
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

  void readLatent(const YamlNode* node, Rule& rule) const {
    if (node == nullptr)
      return;
    const size_t index = fields_.choice(*node, {"error", "warning", "note", "ignore"});
    rule.latentSeverity = index < 3 ? std::optional(static_cast<Severity>(index)) : std::nullopt;
  }

  Rule readRule(const YamlNode& node, Rule rule) const {
    const std::vector<std::string> kinds{"independent", "forbid",  "layers",
                                         "allow",       "acyclic", "external"};
    std::vector<std::string> keys{"name", "severity", "latent", "reason", "direct", "except"};
    llvm::append_range(keys, kinds);
    fields_.expectKeys(node, keys);
    const auto isKind = [&](const YamlNode& item) { return llvm::is_contained(kinds, item.key); };
    if (std::ranges::count_if(node.items, isKind) != 1)
      failAt(fields_.path(), node.line, "a rule needs exactly one of: {}", join(kinds, ", "));
    const YamlNode& kind = fields_.required(node, std::ranges::find_if(node.items, isKind)->key);

    rule.name = fields_.text(node.find("name"));
    if (rule.name.empty())
      rule.name = kind.key;
    if (std::ranges::count(policy_.rules, rule.name, &Rule::name) > 0)
      failAt(fields_.path(), node.line, "two rules are named '{}'; give each its own name",
             rule.name);
    if (const YamlNode* severity = node.find("severity"))
      rule.severity =
          static_cast<Severity>(fields_.choice(*severity, {"error", "warning", "note"}));
    readLatent(node.find("latent"), rule);
    rule.reason = fields_.text(node.find("reason"));
    rule.direct = fields_.flag(node.find("direct"));
    for (const YamlNode* exception : fields_.items(node.find("except")))
      readException(*exception, rule);
    readKind(kind, rule);
    return rule;
  }

  void readException(const YamlNode& node, Rule& rule) const {
    fields_.expectKeys(node, {"from", "to", "file", "target", "reason"});
    Exception exception{resolve(node.find("from")), resolve(node.find("to")),
                        fields_.patterns(node.find("file")), fields_.patterns(node.find("target"))};
    if (exception.from.empty() && exception.to.empty() && exception.file.empty() &&
        exception.target.empty())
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
      const Components members = resolve(&kind);
      for (const ComponentId member : members)
        rule.bans.push_back({member, members});
    } else if (kind.key == "forbid") {
      fields_.expectKeys(kind, {"from", "to"});
      for (const ComponentId from : resolve(&fields_.required(kind, "from")))
        rule.bans.push_back({from, resolve(&fields_.required(kind, "to"))});
    } else if (kind.key == "layers") {
      requireSeveral(kind);
      Components above;
      for (const YamlNode* layer : fields_.items(&kind)) {
        for (const ComponentId from : resolve(layer))
          rule.bans.push_back({from, above});
        llvm::append_range(above, resolve(layer));
      }
    } else if (kind.key == "allow") {
      readAllowList(kind, rule);
    } else if (kind.key == "acyclic") {
      requireSeveral(kind);
      rule.acyclic = kind.text == "true" ? everyComponent() : resolve(&kind);
    } else {
      readExternal(kind, rule);
    }
  }

  void readAllowList(const YamlNode& kind, Rule& rule) const {
    if (kind.kind != YamlNode::Kind::Map)
      failAt(fields_.path(), kind.line, "write allow as {{ component: [those it may use] }}");
    std::map<ComponentId, Components> allowed;
    for (const YamlNode& entry : kind.items)
      for (const ComponentId from : resolve(entry.key, entry.line))
        llvm::append_range(allowed[from], resolve(&entry));
    for (auto& [from, usable] : allowed) {
      sortUnique(usable);
      rule.bans.push_back(
          {from, without(everyComponent(), usable), without(everyComponent(), {from})});
    }
  }

  void readExternal(const YamlNode& kind, Rule& rule) const {
    fields_.expectKeys(kind, {"headers", "only", "from"});
    rule.headers = fields_.patterns(&fields_.required(kind, "headers"));
    if (kind.find("from") == nullptr) {
      rule.mayNameThem = resolve(kind.find("only"));
      return;
    }
    if (kind.find("only") != nullptr)
      failAt(fields_.path(), kind.line, "give either only or from, not both");
    rule.mayNameThem = without(everyComponent(), resolve(&fields_.required(kind, "from")));
    rule.mayNameThem.emplace_back(noId);
  }

  const Fields& fields_;
  const std::string& root_;
  Diagnostics& warnings_;
  const SourceTree& tree_;
  Policy policy_;
  std::map<std::string, Components> byName_; // Components and groups.
};

} // namespace

Policy readPolicy(const YamlNode& top, const Fields& fields, const std::string& root,
                  Diagnostics& warnings, const SourceTree& tree) {
  return PolicyReader(fields, root, warnings, tree).read(top);
}

} // namespace incmap
