#include "check/baseline/Sight.h"

#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/Checkout.h"

namespace incmap::inline check {
namespace {

class Sight {
public:
  Sight(const Report& report, const ProjectSpec& project, GitView& git)
      : report_(report), graph_(report.graph), project_(project), tree_(project.tree),
        policy_(project.config.policy), checkout_(project.root, tree_) {
    try {
      if (const GitRepository* repository = git.findRepository())
        for (const GitFile& file : repository->listIndex())
          if (file.isLeftOut && tree_.isAbsent(file.path))
            leftOut_.insert(file.path);
    } catch (const InputError&) {
      knowsLeftOut_ = false;
    }
  }

  /// Whether a chain may run through files, or under flags, that this run lacked.
  bool isPartial() const {
    const auto isInRoot = [&](const std::string& path) { return isUnder(path, project_.root); };
    return !knowsLeftOut_ || !project_.usesConfiguredBuilds ||
           std::ranges::any_of(checkout_.emptySubmodules(), isInRoot) ||
           std::ranges::any_of(leftOut_, [&](const std::string& path) {
             return isInRoot(path) && mayHoldIncludes(path);
           });
  }

  bool couldFind(const BaselineEntry& entry) const {
    if (isOnlyAway(entry.file))
      return false;
    return entry.isViolation ? couldFindViolation(entry) : couldFindCause(entry);
  }

private:
  bool exists(const std::string& file) const {
    return !tree_.isAbsent(joinPath(project_.root, file));
  }

  /// Whether the file is absent here, and yet may not have been deleted.
  bool isOnlyAway(const std::string& file) const {
    if (isUnder(file, anyBuildFolder))
      return std::ranges::none_of(report_.buildFolders, [&](const std::string& folder) {
        return exists(joinPath(folder, shortenPath(file, anyBuildFolder)));
      });
    const std::string path = joinPath(project_.root, file);
    return !exists(file) &&
           (!knowsLeftOut_ || leftOut_.contains(path) || checkout_.whyAbsent(path));
  }

  bool couldFindViolation(const BaselineEntry& entry) const {
    if (entry.kind != unassignedRule && !llvm::is_contained(report_.isolation->rules, entry.kind))
      return !isRuleOfOtherConfiguration(entry.kind);
    const std::optional<FileId> file = graph_.find(entry.file);
    if (file && matchesAnyPath(policy_.ignore, entry.file))
      return false;
    if (!file) // The key of a header outside the root has only its name.
      return contains(entry.file, "/") || !isPartial();
    const auto mayNameTarget = [&](const Include& include) {
      const std::string_view spelling = include.spelling.text();
      const bool mayBeMacro = include.target == noId && !include.angled && !contains(spelling, ".");
      return !include.disabled &&
             (nameOf(spelling) == nameOf(entry.target) || include.spelledByMacro || mayBeMacro);
    };
    const auto failsToFindTarget = [&](const Include& include) {
      return include.target == noId && !include.disabled &&
             endsWithPath(entry.target, include.spelling.text()) &&
             (graph_.find(entry.target) || isOnlyAway(entry.target));
    };
    const std::span<const Include> includes = graph_.includesOf(*file);
    return std::ranges::none_of(includes, failsToFindTarget) &&
           !(isPartial() && std::ranges::any_of(includes, mayNameTarget));
  }

  /// Configurations in one folder share a baseline.
  bool isRuleOfOtherConfiguration(const std::string& rule) const {
    const std::string own = tree_.absolutePath(project_.configPath);
    const auto hasRule = [&](const FolderEntry& entry) {
      const std::string path = joinPath(parentOf(own), entry.name);
      return entry.kind == PathKind::File && entry.name != nameOf(own) &&
             isOneOf(extensionOf(path), {"yaml", "yml"}) &&
             tree_.status(path).size <= limits::settingsBytes &&
             contains(tree_.readBytes(path, limits::settingsBytes), rule);
    };
    return nameOf(own) != configName ||
           std::ranges::any_of(tree_.listFolder(parentOf(own)).entries, hasRule);
  }

  bool couldFindCause(const BaselineEntry& entry) const {
    if (!project_.usesConfiguredDocs)
      return false;
    const DocsScope& scope = report_.docs->scope;
    if (!exists(entry.file))
      return std::ranges::any_of(scope.folders, [&](const std::string& folder) {
        // Docs may know a file that is gone only by its name.
        return folder == "." || isUnder(entry.file, folder) || !contains(entry.file, "/");
      });
    const auto drawsItsIncludes = [&](const GraphVerdict& graph) {
      return graph.file == entry.file && graph.kind == Direction::Includes;
    };
    return scope.inWholeDocs.contains(entry.file) ||
           (scope.inPartialDocs.contains(entry.file) &&
            (project_.configuresDocs ||
             std::ranges::any_of(report_.docs->graphs, drawsItsIncludes)));
  }

  const Report& report_;
  const IncludeGraph& graph_;
  const ProjectSpec& project_;
  const SourceTree& tree_;
  const Policy& policy_;
  Checkout checkout_;
  std::set<std::string> leftOut_; // By a sparse checkout.
  bool knowsLeftOut_ = true;
};

} // namespace

void keepUnseenEntries(Report& report, const ProjectSpec& project, GitView& git) {
  const Sight sight(report, project, git);
  report.isPartial = sight.isPartial();
  std::erase_if(report.fixed, [&](const BaselineEntry& entry) { return !sight.couldFind(entry); });
}

} // namespace incmap::inline check
