#include "config/ComponentReader.h"

#include "latent/Implications.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace incmap::inline config {
namespace {

Condition readAssumption(const YamlNode* node, const Fields& fields) {
  if (node == nullptr)
    return {};
  const std::string text = fields.text(node);
  if (text.empty() || node->hasTag)
    failAt(fields.path(), node->line, "'assume' needs a condition in quotes, such as \"!ARM\"");
  if (const std::string fault = faultOfAssumption(text); !fault.empty())
    failAt(fields.path(), node->line, "cannot assume '{}': {}", text, fault);
  return Condition::parse(text);
}

/// A group may have a map from its members' names in place of one condition.
const YamlNode* assumptionIn(const YamlNode& group, std::string_view member) {
  const YamlNode* node = group.find("assume");
  return node != nullptr && node->kind == YamlNode::Kind::Map ? node->find(member) : node;
}

using Listings = std::map<std::string, FolderListing>;

/// The folders, or else the C and C++ files, that the pattern matches segment by segment.
std::vector<std::string> pathsMatching(const std::string& pattern, bool areFiles,
                                       const std::string& root, const SourceTree& tree,
                                       Listings& listings) {
  std::vector<std::string> found{""};
  const std::vector<std::string_view> segments = split(pattern, '/');
  for (const std::string_view& segment : segments) {
    const bool wantsFiles = areFiles && &segment == &segments.back();
    std::vector<std::string> deeper;
    for (const std::string& folder : found) {
      const auto [listing, isNew] = listings.try_emplace(folder);
      if (isNew)
        listing->second = tree.listFolder(joinPath(root, folder));
      for (const FolderEntry& entry : listing->second.entries)
        if ((wantsFiles ? entry.kind == PathKind::File && isCFamilyFile(entry.name)
                        : entry.kind == PathKind::Folder) &&
            !entry.isSymlink && entry.name[0] != '.' && matchesSegment(segment, entry.name))
          deeper.push_back(joinPath(folder, entry.name));
    }
    found = std::move(deeper);
  }
  return found;
}

/// Declares the members of one group after another.
class GroupReader {
public:
  GroupReader(const Fields& fields, const std::string& root, const SourceTree& tree, Policy& policy)
      : fields_(fields), root_(root), tree_(tree), policy_(policy), named_(policy) {
    for (const Component& component : policy.components)
      taken_.insert(component.name);
  }

  /// Returns what is wrong with its patterns.
  std::vector<std::string> read(const YamlNode& node) {
    Group group{node.key, {}, {}, fields_.flag(node.find("optional"))};
    taken_.insert(group.name);
    members_.clear();
    ownNames_.clear();
    std::vector<std::string> faults;
    for (const bool areStems : {false, true}) {
      const std::vector<std::string> patterns = patternsIn(node, areStems ? "stems" : "folders");
      for (const std::string& pattern : patterns) {
        if (isExclusion(pattern))
          continue;
        group.patterns.push_back(areStems ? pattern : pattern + "/**");
        const auto paths = pathsMatching(pattern, areStems, root_, tree_, listings_);
        if (paths.empty())
          faults.push_back(fmt::format("the pattern '{}' matches no {}", pattern,
                                       areStems ? "C or C++ file" : "folder"));
        for (const std::string& path : paths)
          if (areStems ? isMemberFile(path, patterns) : isMemberFolder(path, patterns))
            addToMember(path, areStems, node, patterns, group);
      }
    }
    if (group.members.empty() && faults.empty())
      faults.push_back(fmt::format("the group {} is empty: its folders have no sources, are "
                                   "ignored, or belong to named components",
                                   group.name));
    if (const YamlNode* assumed = node.find("assume"))
      for (const YamlNode& each : assumed->items)
        if (!ownNames_.contains(each.key))
          faults.push_back(fmt::format("the group {} has no member '{}'; mend it or remove it from "
                                       "`assume`",
                                       group.name, each.key));
    policy_.groups.push_back(std::move(group));
    return faults;
  }

private:
  std::vector<std::string> patternsIn(const YamlNode& node, std::string_view key) const {
    std::vector<std::string> patterns = fields_.patterns(node.find(key));
    for (std::string& pattern : patterns) {
      if (isExclusion(pattern))
        continue;
      // A trailing slash only says that a folder is meant.
      if (!llvm::is_contained(fields_.texts(node.find(key)), pattern) && pattern.ends_with("/**"))
        pattern.resize(pattern.size() - (key == "stems" ? 1 : 3));
      pattern = withoutDots(pattern);
    }
    return patterns;
  }

  /// Whether a named component takes the file by a pattern whose fixed start is at least this long.
  bool isNamedFrom(const std::string& file, size_t length, const std::string& folder) const {
    const ComponentId owner = named_.ownerOf(file);
    return owner != noId &&
           std::ranges::any_of(named_.components[owner].files, [&](const std::string& other) {
             return (literalPrefix(other).size() >= length || isUnder(other, folder)) &&
                    matchesPath(other, file);
           });
  }

  /// A folder that is ignored, that has no sources, or that a named component takes is no member.
  bool isMemberFolder(const std::string& folder, const std::vector<std::string>& patterns) const {
    const std::string inside = folder + "/file";
    return matchesAnyPath(patterns, folder, true) && matchesAnyPath(patterns, inside, true) &&
           !matchesAnyPath(named_.ignore, inside) && !isNamedFrom(inside, folder.size(), folder) &&
           tree_.mayHoldSources(joinPath(root_, folder));
  }

  bool isMemberFile(const std::string& file, const std::vector<std::string>& patterns) const {
    const size_t start = file.size() - nameOf(file).size();
    const std::string stem = file.substr(0, start + baseNameOf(file).size());
    const auto excludesStem = [&](const std::string& pattern) { return pattern == "!" + stem; };
    return matchesAnyPath(patterns, file) && std::ranges::none_of(patterns, excludesStem) &&
           !matchesAnyPath(named_.ignore, file) && !isNamedFrom(file, start + 1, file);
  }

  void addToMember(const std::string& path, bool isFile, const YamlNode& node,
                   const std::vector<std::string>& patterns, Group& group) {
    const std::string name(isFile ? baseNameOf(path) : nameOf(path));
    const std::string whole = path.substr(0, path.size() - nameOf(path).size()) + name;
    const auto [known, isNew] =
        members_.try_emplace(fields_.flag(node.find("merge")) ? name : whole);
    if (isNew) {
      Component member{.name = taken_.insert(name).second ? name : whole,
                       .files = {},
                       .names = {},
                       .line = node.line,
                       .assumed = readAssumption(assumptionIn(node, name), fields_)};
      ownNames_.insert(name);
      if (!isFile)
        std::ranges::copy_if(patterns, std::back_inserter(member.files), isExclusion);
      known->second = group.members.emplace_back(policy_.components.add(std::move(member)));
    }
    Component& member = policy_.components[known->second];
    if (std::vector<std::string>& paths = isFile ? member.files : member.folders;
        !llvm::is_contained(paths, path))
      paths.push_back(path);
  }

  const Fields& fields_;
  const std::string& root_;
  const SourceTree& tree_;
  Policy& policy_;
  const Policy named_; // Without the groups.
  Listings listings_;  // Many patterns start alike.
  std::set<std::string> taken_;
  std::set<std::string> ownNames_; // Of this group's members, even those that go by their paths.
  std::map<std::string, ComponentId> members_; // Of this group, by what makes two paths one member.
};

/// The graph names a file outside the root by its real, absolute path.
std::vector<std::string> readHeaders(const YamlNode* node, const Fields& fields,
                                     const std::string& root, const SourceTree& tree) {
  std::vector<std::string> patterns = fields.headerPatterns(node);
  for (std::string& pattern : patterns) {
    if (!isAbsolute(pattern) && !pattern.starts_with("../"))
      continue;
    const std::string_view prefix = literalPrefix(pattern);
    const std::string place(prefix == pattern ? prefix : parentOf(std::string(prefix) + "x"));
    const std::string real = shortenPath(tree.resolvedPath(joinPath(root, place)), root);
    pattern = real + pattern.substr(place.size());
  }
  return patterns;
}

bool declaresGroup(const YamlNode& node) {
  return node.find("folders") != nullptr || node.find("stems") != nullptr;
}

} // namespace

void readComponents(const YamlNode& all, const Fields& fields, const std::string& root,
                    const SourceTree& tree, Policy& policy, Diagnostics& warnings) {
  if (all.kind == YamlNode::Kind::List || all.kind == YamlNode::Kind::Text)
    failAt(fields.path(), all.line, "write components as name: {{ files: [pattern] }}");
  for (const YamlNode& node : all.items) {
    fields.expectKeys(
        node, {"files", "names", "folders", "stems", "headers", "merge", "optional", "assume"});
    const bool isGroup = declaresGroup(node);
    const Component component{
        .name = node.key,
        .files = fields.patterns(node.find("files")),
        .names = fields.texts(node.find("names")),
        .line = node.line,
        .optional = fields.flag(node.find("optional")),
        .headers = readHeaders(node.find("headers"), fields, root, tree),
        .assumed = readAssumption(isGroup ? assumptionIn(node, "") : node.find("assume"), fields)};
    const std::array kinds{!component.files.empty() || !component.names.empty(), isGroup,
                           component.isThirdParty()};
    if (std::ranges::count(kinds, true) != 1)
      failAt(fields.path(), node.line,
             "component '{}' needs either files and names, or folders, or stems, or headers",
             node.key);
    if (component.isThirdParty() && !component.assumed.empty())
      failAt(fields.path(), node.line,
             "'assume' goes with a component that is built; remove it from '{}'", node.key);
    if (!isGroup && node.find("merge") != nullptr)
      failAt(fields.path(), node.line,
             "'merge' goes with 'folders' or 'stems'; remove it from '{}'", node.key);
    if (!component.files.empty() && std::ranges::all_of(component.files, isExclusion))
      failAt(fields.path(), node.line,
             "component '{}' has only ! patterns; add one for the files that they take away from",
             node.key);
    if (!isGroup)
      policy.components.add(component);
  }

  GroupReader groups(fields, root, tree, policy);
  for (const YamlNode& node : all.items)
    if (declaresGroup(node))
      for (std::string& fault : groups.read(node))
        if (!policy.groups.back().optional)
          warnings.push_back({Severity::Warning, std::move(fault), policy.path, node.line});
}

} // namespace incmap::inline config
