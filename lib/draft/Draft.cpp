#include "draft/Draft.h"

#include "draft/DraftedPolicy.h"
#include "project/Discovery.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline draft {
namespace {

constexpr size_t lineWidth = 100;

/// A JSON string is also a YAML one.
std::string inQuotes(std::string_view text) {
  return compactJson(jsonText(text));
}

/// In quotes if YAML would take it for a number, a truth value or null.
std::string yamlName(const std::string& name) {
  const bool isPlain =
      llvm::isAlpha(name.front()) &&
      !isOneOf(lowerCase(name), {"null", "true", "false", "yes", "no", "on", "off", "y", "n"});
  return isPlain ? name : inQuotes(name);
}

/// Appends the pieces with spaces between them, and starts a line with `lead` when one is full.
void appendWrapped(std::string& text, const std::vector<std::string>& pieces,
                   std::string_view lead) {
  for (const std::string& piece : pieces) {
    if (&piece != &pieces.front()) {
      const size_t used = text.size() - (text.rfind('\n') + 1);
      text += used + 1 + piece.size() > lineWidth ? fmt::format("\n{}", lead) : " ";
    }
    text += piece;
  }
}

void appendComment(std::string& text, std::string_view comment) {
  if (comment.empty())
    return;
  const std::string safe = printable(comment);
  const std::vector<std::string_view> words = split(safe, ' ');
  text += "  # ";
  appendWrapped(text, {words.begin(), words.end()}, "  # ");
  text += "\n";
}

/// Appends "[a, b]" and then the `ending`.
template <typename Spell>
void appendList(std::string& text, const std::vector<std::string>& items, const Spell& spell,
                std::string_view ending) {
  std::vector<std::string> pieces;
  pieces.reserve(items.size());
  for (const std::string& item : items)
    pieces.push_back(spell(item) + (&item == &items.back() ? fmt::format("]{}", ending) : ","));
  text += "[";
  appendWrapped(text, pieces, "      ");
}

std::string pathList(const std::vector<std::string>& paths, const std::string& root,
                     const SourceTree& tree) {
  std::vector<std::string> items;
  items.reserve(paths.size());
  for (const std::string& path : paths)
    items.push_back(inQuotes(relativePath(tree.resolvedPath(path), root)));
  return "[" + join(items, ", ") + "]";
}

std::string draftPolicy(const DraftedPolicy& policy) {
  if (policy.components.empty())
    return "# components:\n#   core: { files: [\"src/core/**\"] }\n#   ui: { files: "
           "[\"src/ui/**\"] }\n"
           "# rules:\n#   - name: core-knows-no-ui\n#     forbid: { from: [core], to: [ui] }\n";
  std::string text =
      "# A file belongs to the component whose pattern fits it most closely. `folders` declares "
      "one\n"
      "# component for each folder, so with * a new folder is covered the day it appears.\n"
      "components:\n";
  for (const DraftedComponent& each : policy.components) {
    appendComment(text, each.comment);
    text += fmt::format("  {}: {{ {}: ", yamlName(each.name), each.isGroup ? "folders" : "files");
    appendList(
        text, each.patterns, inQuotes,
        fmt::format("{}{}{} }}", each.merges ? ", merge: true" : "",
                    each.optional ? ", optional: true" : "",
                    each.assumption.empty() ? "" : ", assume: " + inQuotes(each.assumption)));
    text += "\n";
  }
  text += "\n# These rules are a guess from the includes in the sources. Edit them.\nrules:\n";
  for (const DraftedRule& rule : policy.rules) {
    appendComment(text, rule.comment);
    text += fmt::format("  - name: {}\n    {}: ", yamlName(rule.name), rule.key);
    if (rule.forbidden.empty()) {
      appendList(text, rule.subjects, yamlName, "");
    } else {
      text += "{ from: ";
      appendList(text, rule.subjects, yamlName, ", to: ");
      appendList(text, rule.forbidden, yamlName, " }");
    }
    text += "\n";
  }
  return text;
}

} // namespace

Draft draftConfig(const std::string& root, Draft given, const SourceTree& tree,
                  const Workers& workers) {
  Draft draft = std::move(given);
  if (draft.builds.empty())
    draft.builds = discoverBuilds(root, true, tree);
  const DiscoveredDocs found = discoverDocs(root, draft.doxyfile, tree);
  if (draft.docs.empty() && !found.html.empty())
    draft.docs = {found.html};
  if (draft.doxyfile.empty() && draft.docs.size() == 1 &&
      tree.resolvedPath(draft.docs.front()) == found.html)
    draft.doxyfile = found.doxyfile;
  const Survey survey(root, draft.builds, tree, workers);
  const DraftedPolicy policy = policyOf(survey, findFamilies(survey));
  draft.components = policy.names;
  draft.findings = policy.findings;
  draft.unread = survey.unread;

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
  ignore.reserve(survey.ignoredNames.size());
  for (const std::string& name : survey.ignoredNames)
    ignore.push_back(inQuotes(fmt::format("**/{}/**", name)));
  text += "\n# Files that the rules leave out.\nignore: [" + join(ignore, ", ") + "]\n";
  text +=
      "\n# How to report each of these: error, warning, note or ignore.\n"
      "unbuilt: error       # A forbidden chain with no condition, in a file that is not built.\n"
      "unassigned: warning  # A file in no component, which no rule covers.\n"
      "fixed: warning       # A baseline entry that no longer applies.\n\n";
  text += draftPolicy(policy);
  return draft;
}

} // namespace incmap::inline draft
