#include "check/Loosenings.h"

#include "change/ReviewRules.h"
#include "change/Weakening.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline check {
namespace {

std::vector<std::string> milderSettings(const Config& before, const Config& after,
                                        const std::string& root) {
  const Severities& old = before.severities;
  const Severities& now = after.severities;
  std::vector<std::string> found{describeMilder("stale", old.stale, now.stale),
                                 describeMilder("unassigned", old.unassigned, now.unassigned),
                                 describeMilder("fixed", old.fixed, now.fixed),
                                 describeMilder("worse", old.worse, now.worse)};
  if (before.failOnDivergence && !after.failOnDivergence)
    found.push_back(describeMilder("divergences", Severity::Error, Severity::Note));
  for (const auto& [kind, paths] : {std::pair{"docs", &Config::docs}, {"build", &Config::builds}})
    for (const std::string& path : before.*paths)
      if (!llvm::is_contained(after.*paths, path))
        found.push_back(fmt::format("{} no longer names {}", kind, shortenPath(path, root)));
  if (before.commands.addFlags != after.commands.addFlags ||
      before.commands.removeFlags != after.commands.removeFlags)
    found.emplace_back("flags has changed, which may switch includes off");
  std::erase(found, "");
  return found;
}

Diagnostics compareConfigs(const PastState& base, const ProjectSpec& project,
                           const IncludeGraph& graph) {
  const SourceTree& tree = project.tree;
  const std::string& root = project.root;
  if (project.configPath.empty())
    return base.textOf(joinPath(root, configName))
               ? Diagnostics{weakening("the configuration is gone", std::string(configName))}
               : Diagnostics();
  const std::string& path = project.configPath;
  const std::optional<std::string> oldText = base.textOf(path);
  const FileContent text = tree.readText(path, limits::settingsBytes);
  if (!oldText || *oldText == text.view())
    return {};
  const Config now = parseConfig(text, path, root, tree); // Without what the options replace.
  const std::optional<Config> old = base.config();
  if (!old)
    return {{Severity::Warning,
             "this change edits the configuration, and the base's cannot be read to compare; "
             "review the edit",
             now.policy.path}};
  Diagnostics found = findWeakerRules(old->policy, now.policy, graph);
  for (const std::string& setting : milderSettings(*old, now, root))
    found.push_back(weakening(setting, now.policy.path));
  return found;
}

} // namespace

Baseline entriesAddedSince(const PastState& base, const ProjectSpec& project,
                           const Baseline& today) {
  const std::string path = project.baselinePath();
  Baseline old;
  if (today.entries.empty() || !base.isInRepository(path))
    return old;
  try {
    if (const std::optional<std::string> text = base.textOf(path))
      old = renamed(parseBaseline(*text, path), base.toToday());
  } catch (const InputError&) {
    old = {}; // It accepted nothing, as no check could run with it.
  }
  Baseline added;
  std::ranges::set_difference(today.entries, old.entries,
                              std::inserter(added.entries, added.entries.end()));
  return added;
}

Diagnostics findLoosenings(const PastState& base, const ProjectSpec& project,
                           const IncludeGraph& graph, const Baseline& added) {
  Diagnostics found = compareConfigs(base, project, graph);
  std::vector<std::string> entries;
  std::ranges::transform(added.entries, std::back_inserter(entries), describeEntry);
  if (!entries.empty())
    found.push_back({Severity::Warning,
                     fmt::format("this change adds {} to the baseline: {}",
                                 counted(entries.size(), "entry"), someOf(entries)),
                     project.baselineInRoot(), 0, entries});
  return found;
}

} // namespace incmap::inline check
