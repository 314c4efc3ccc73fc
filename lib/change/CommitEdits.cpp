#include "change/CommitEdits.h"

#include "git/RevisionView.h"
#include "source/IncludeConditions.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline change {

bool FileSummary::spells(const std::string& spelling) const {
  const auto first = includes.lower_bound({spelling, ""});
  return first != includes.end() && first->first == spelling;
}

std::vector<std::pair<std::string, std::string>>
FileSummary::includesLike(std::string_view path) const {
  std::vector<std::pair<std::string, std::string>> found;
  std::ranges::copy_if(includes, std::back_inserter(found),
                       [&](const auto& include) { return nameOf(include.first) == nameOf(path); });
  return found;
}

const FileSummary& FileSummaries::of(const GitFile& file) {
  const auto [known, isNew] = byObject_.try_emplace(file.object);
  FileSummary& summary = known->second;
  if (!isNew || file.kind != GitKind::File)
    return summary;
  const FileContent bytes = file.repository->read(file);
  const FileContent text = hasUtf16Mark(bytes) ? decodeText(bytes, file.path) : bytes;
  const LexedFile lexed = lexFile(text, strings_);
  for (const GuardedInclude& include : includesOf(lexed, file.path)) {
    if (include.disabled)
      continue;
    if (include.directive->name)
      summary.includes.emplace(include.directive->name.text(), include.condition.text());
    else
      summary.computed.insert(include.directive->text.str());
  }
  const auto hasAny = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) { return contains(text, mark); });
  };
  summary.hasDocComment = hasAny({"/**", "/*!", "///", "//!"});
  summary.hasFileCommand = hasAny({"\\file", "@file"});
  return summary;
}

CommitEdits editsOf(const std::vector<FileChange>& changes, const std::string& root,
                    const Renames& toToday) {
  std::map<std::string, FileChange> byName;
  const auto readerOf = [&](GitFile FileChange::* side) {
    return [&byName, side](const std::string& name) {
      const GitFile& file = byName.at(name).*side;
      return file.repository->read(file);
    };
  };
  LoneFiles deleted{{}, readerOf(&FileChange::before)};
  LoneFiles added{{}, readerOf(&FileChange::after)};
  CommitEdits edits;
  for (const FileChange& change : changes) {
    const std::string name = shortenPath(change.after.path, root);
    byName.emplace(name, change);
    if (change.before.kind == change.after.kind && change.after.kind != GitKind::Symlink)
      continue;
    edits.movedNames.emplace(nameOf(name));
    if (mayHoldIncludes(name) && change.after.kind == GitKind::Absent)
      deleted.names.push_back(name);
    if (mayHoldIncludes(name) && change.before.kind == GitKind::Absent)
      added.names.push_back(name);
  }
  edits.renames = findRenames(deleted, added);
  for (const auto& [before, after] : edits.renames.byOldName())
    byName.at(after).before = byName.extract(before).mapped().before;
  for (auto& [name, change] : byName)
    edits.files.emplace(toToday.after(name), std::move(change));
  return edits;
}

} // namespace incmap::inline change
