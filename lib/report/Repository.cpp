#include "report/Repository.h"

#include "support/Error.h"
#include "support/Path.h"

namespace incmap::inline report {
namespace {

/// The best first.
std::vector<Step> standInsFor(const Finding& finding, const Report& report) {
  std::vector<Step> places;
  const auto addFile = [&](const std::string& file) { places.push_back({file, 0, "", "", ""}); };
  if (finding.violation != nullptr)
    places.assign(finding.violation->path.chain.rbegin(), finding.violation->path.chain.rend());
  if (finding.graph != nullptr)
    addFile(finding.graph->file);
  addFile(report.configuration);
  if (report.docs)
    for (const DocsBasis& basis : report.docs->bases)
      addFile(basis.doxyfile);
  return places;
}

} // namespace

Repository::Repository(const Report& report, const SourceTree& tree)
    : report_(report), tree_(tree), top_(findWorkTreeTop(report.root, tree).value_or(report.root)) {
}

bool Repository::isUntracked(const std::string& path) const {
  const auto [known, isNew] = isUntracked_.try_emplace(path, false);
  if (!isNew || tree_.isAbsent(joinPath(top_, ".git")))
    return known->second;
  const auto holdsIt = [&](const std::string& folder) {
    return isUnder(path, joinPath(report_.root, folder));
  };
  try {
    if (!checkout_)
      checkout_.emplace(top_, tree_);
    known->second =
        std::ranges::any_of(report_.buildFolders, holdsIt) || checkout_->isIgnored(path);
    if (known->second && !index_)
      index_ = GitRepository(top_, tree_).listIndex();
  } catch (const InputError&) {
    index_.emplace(); // This only chooses where a finding is shown.
  }
  return known->second &= !index_ || !std::ranges::binary_search(*index_, path, {}, &GitFile::path);
}

std::optional<std::string> Repository::pathOf(const std::string& file) const {
  const std::string path = withoutDots(joinPath(report_.root, file));
  if (file.empty() || report_.isInGitOnly(file) || path == top_ || !isUnder(path, top_) ||
      isUntracked(path))
    return std::nullopt;
  return shortenPath(path, top_);
}

Anchor Repository::anchorOf(const Finding& finding) const {
  if (const std::optional<std::string> path = pathOf(finding.file))
    return {*path, finding.line};
  const std::string lead = leadOf(finding.file, finding.line);
  for (const Step& place : standInsFor(finding, report_))
    if (const std::optional<std::string> path = pathOf(place.file))
      return {*path, place.line, lead};
  return {shortenPath(joinPath(report_.root, ".incmap.yaml"), top_), 0, lead};
}

} // namespace incmap::inline report
