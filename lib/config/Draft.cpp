#include "config/Draft.h"

#include "config/Discovery.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/SourceTree.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace incmap {
namespace {

bool isLeftOut(std::string_view folder) {
  return isOneOf(lowerCase(folder), {"test", "tests", "unittests", "third-party", "third_party",
                                     "thirdparty", "vendor"});
}

bool holdsPeers(std::string_view folder) {
  return isOneOf(lowerCase(folder),
                 {"backends", "backend", "plugins", "drivers", "providers", "platforms", "targets",
                  "adapters", "ports", "codecs", "delegates"});
}

bool looksShared(std::string_view folder) {
  const std::string name = lowerCase(folder);
  return std::ranges::any_of(std::array{"common", "shared", "util", "support"},
                             [&](auto word) { return contains(name, word); }) ||
         isOneOf(name, {"core", "base", "include", "api"});
}

/// A JSON string is also a YAML one.
std::string inQuotes(std::string_view text) {
  return compactJson(jsonText(text));
}

std::string yamlName(const std::string& name) {
  return std::ranges::all_of(name, isWordCharacter) ? name : inQuotes(name);
}

std::string pathList(const std::vector<std::string>& paths, const std::string& root,
                     const SourceTree& tree) {
  std::vector<std::string> items;
  items.reserve(paths.size());
  for (const std::string& path : paths)
    items.push_back(inQuotes(relativePath(tree.resolvedPath(path), root)));
  return "[" + join(items, ", ") + "]";
}

struct Layout {
  std::set<std::string> ignore;
  std::string parent; // The folder whose subfolders are the components.
  std::set<std::string> children;
};

Layout surveyLayout(const std::string& root, const std::vector<std::string>& builds,
                    const SourceTree& tree) {
  Layout layout;
  std::map<std::string, std::set<std::string>> subfolders;
  for (const std::string& source : tree.listSources(root).files) {
    if (std::ranges::any_of(builds, [&](const auto& build) {
          return build != root && isUnder(joinPath(root, source), build);
        }))
      continue;
    std::string folder;
    for (const std::string_view name : split(parentOf(source), '/')) {
      if (isLeftOut(name))
        layout.ignore.insert(fmt::format("**/{}/**", name));
      if (isLeftOut(name) || name.empty())
        break;
      subfolders[folder].emplace(name);
      folder = joinPath(folder, name);
    }
  }
  const auto promise = [](const auto& entry) {
    const bool branches = entry.second.size() > 1;
    return std::tuple(branches && holdsPeers(nameOf(entry.first)),
                      branches && isOneOf(entry.first, {"src", "lib", "source", "libs"}),
                      entry.second.size());
  };
  if (const auto best = std::ranges::max_element(subfolders, {}, promise);
      best != subfolders.end() && best->second.size() > 1) {
    layout.parent = best->first;
    layout.children = best->second;
  }
  return layout;
}

std::string draftPolicy(const Layout& layout) {
  if (layout.children.empty())
    return "# components:\n#   core: { files: [\"src/core/**\"] }\n#   ui: { files: "
           "[\"src/ui/**\"] }\n"
           "# rules:\n#   - name: core-knows-no-ui\n#     forbid: { from: [core], to: [ui] }\n";
  const bool hasPeers = holdsPeers(nameOf(layout.parent));
  const std::string group = hasPeers ? lowerCase(nameOf(layout.parent)) : "modules";
  std::string text = "components:\n";
  std::vector<std::string> shared;
  for (const std::string& child : layout.children) {
    if (hasPeers && looksShared(child)) {
      shared.push_back(yamlName(child));
      text += fmt::format("  {}: {{ files: [{}] }}\n", shared.back(),
                          inQuotes(joinPath(layout.parent, child) + "/**"));
    }
  }
  text +=
      fmt::format("  # One component for each {}folder, so a new one is covered the day it "
                  "appears.\n  {}: {{ folders: {} }}\n",
                  shared.empty() ? "" : "other ", group, inQuotes(joinPath(layout.parent, "*")));
  text += "\n# These rules are a guess from the names of the folders. Edit them.\nrules:\n";
  if (!hasPeers)
    return text + fmt::format("  - name: no-cycles\n    acyclic: [{}]\n", group);
  text += fmt::format("  - name: {0}-are-isolated\n    independent: [{0}]\n", group);
  if (!shared.empty())
    text += fmt::format(
        "  - name: shared-code-knows-no-{0}\n    forbid: {{ from: [{1}], to: [{0}] }}\n", group,
        join(shared, ", "));
  return text;
}

} // namespace

Draft draftConfig(const std::string& root, Draft given, const SourceTree& tree) {
  Draft draft = std::move(given);
  if (draft.builds.empty())
    draft.builds = discoverBuilds(root, true, tree);
  const DiscoveredDocs found = discoverDocs(root, draft.doxyfile, tree);
  if (draft.docs.empty() && !found.html.empty())
    draft.docs = {found.html};
  if (draft.doxyfile.empty() && draft.docs.size() == 1 &&
      tree.resolvedPath(draft.docs.front()) == found.html)
    draft.doxyfile = found.doxyfile;
  const Layout layout = surveyLayout(root, draft.builds, tree);
  draft.components.assign(layout.children.begin(), layout.children.end());

  std::string& text = draft.text;
  text = "# Settings for incmap. Paths start at the project's root.\nversion: 1\n\n"
         "# Folders with a compile_commands.json. A chain counts as compiled if any of them "
         "compiles it.\n";
  text += draft.builds.empty() ? "# build: [build]\n"
                               : "build: " + pathList(draft.builds, root, tree) + "\n";
  text += "\n# Doxygen's html folder, and the Doxyfile that drew it (sought if it is not named).\n";
  text += draft.docs.empty() ? "# docs: [docs/html]\n"
                             : "docs: " + pathList(draft.docs, root, tree) + "\n";
  text +=
      draft.doxyfile.empty()
          ? "# doxyfile: docs/Doxyfile\n"
          : "doxyfile: " + inQuotes(relativePath(tree.resolvedPath(draft.doxyfile), root)) + "\n";
  std::vector<std::string> ignore;
  std::ranges::transform(layout.ignore, std::back_inserter(ignore), inQuotes);
  text += "\n# Files that the rules leave out.\nignore: [" + join(ignore, ", ") + "]\n";
  text += "\n# How to report a chain that no given build compiles: error, warning, note or "
          "ignore.\nlatent: warning\n\n";
  text += draftPolicy(layout);
  return draft;
}

} // namespace incmap
