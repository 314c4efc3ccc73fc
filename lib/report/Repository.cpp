#include "report/Repository.h"

#include "support/Path.h"
#include "support/files/Checkout.h"
#include "support/files/SourceTree.h"

namespace incmap {
namespace {

std::vector<std::string> buildFoldersIn(const std::string& top, const Report& report) {
  std::vector<std::string> folders;
  folders.reserve(report.buildFolders.size());
  for (const std::string& folder : report.buildFolders)
    folders.push_back(shortenPath(joinPath(report.root, folder), top));
  return folders;
}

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
    : report_(report), top_(findWorkTreeTop(report.root, tree).value_or(report.root)),
      untracked_(top_, buildFoldersIn(top_, report), tree) {}

std::optional<std::string> Repository::pathOf(const std::string& file) const {
  const std::string path = withoutDots(joinPath(report_.root, file));
  if (file.empty() || report_.isInGitOnly(file) || path == top_ || !isUnder(path, top_) ||
      untracked_.has(shortenPath(path, top_)))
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

} // namespace incmap
