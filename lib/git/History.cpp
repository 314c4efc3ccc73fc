#include "git/History.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline git {
namespace {

void addChange(FileChange change, const GitRepository& repository,
               std::vector<FileChange>& changes) {
  const auto isSubmodule = [](const GitFile& file) { return file.kind == GitKind::Submodule; };
  if (!isSubmodule(change.before) && !isSubmodule(change.after)) {
    changes.push_back(std::move(change));
    return;
  }
  const GitRepository* submodule = repository.submoduleAt(change.after.path);
  if (submodule == nullptr)
    return;
  const auto treeOf = [&](const GitFile& side) {
    return isSubmodule(side)
               ? submodule->requireSubmoduleCommit(side.object)
               : std::string(trimmed(submodule->ask({"hash-object", "-t", "tree", "--stdin"})));
  };
  llvm::append_range(changes,
                     changesBetween(treeOf(change.before), treeOf(change.after), *submodule));
}

/// For each commit that diff-tree names, or for just one if it names none.
std::vector<std::vector<FileChange>> readChanges(const std::vector<std::string>& operands,
                                                 const std::string& input,
                                                 const GitRepository& repository) {
  std::vector<std::string> arguments{"diff-tree", "-r",           "-z",
                                     "--raw",     "--no-renames", "--ignore-submodules=none"};
  llvm::append_range(arguments, operands);
  const std::string out = repository.ask(arguments, input);
  const std::vector<std::string_view> records = recordsOf(out);
  std::vector<std::vector<FileChange>> all(input.empty() ? 1 : 0);
  for (size_t next = 0; next < records.size(); ++next) {
    if (!records[next].starts_with(':')) {
      all.emplace_back();
      continue;
    }
    // :MODE MODE OBJECT OBJECT STATUS, then the path.
    const std::vector<std::string_view> words = split(records[next].substr(1), ' ');
    const std::string path = joinPath(repository.top(), records.at(++next));
    addChange({{path, gitKindOf(words.at(0)), std::string(words.at(2)), &repository},
               {path, gitKindOf(words.at(1)), std::string(words.at(3)), &repository}},
              repository, all.back());
  }
  return all;
}

} // namespace

const HistoryStep* History::at(size_t index) {
  while (index >= steps_.size() && !next_.empty())
    readMore();
  if (index >= steps_.size())
    return nullptr;
  if (steps_[index].parents.empty() && repository_.isShallow())
    fail(repository_.top(),
         "this shallow clone ends at {}, and the blame lies there or before; run git fetch "
         "--unshallow",
         abbreviated(steps_[index].commit));
  return &steps_[index];
}

void History::readMore() {
  constexpr size_t firstBatch = 64;
  const std::string listing =
      repository_.ask({"rev-list", "--first-parent", "--parents",
                       fmt::format("--max-count={}", std::max(firstBatch, steps_.size())), next_});
  size_t first = steps_.size();
  std::string pairs;
  for (const std::string_view line : recordsOf(listing, '\n')) {
    const std::vector<std::string_view> commits = split(line, ' ');
    steps_.push_back({std::string(commits.front()), {commits.begin() + 1, commits.end()}});
    next_ = commits.size() > 1 ? commits[1] : "";
    if (!next_.empty())
      pairs += fmt::format("{} {}\n", commits[0], next_);
  }
  if (!pairs.empty())
    for (std::vector<FileChange>& changes :
         readChanges({"--always", "--stdin"}, pairs, repository_))
      steps_.at(first++).changes = std::move(changes);
}

std::vector<FileChange> changesBetween(const std::string& before, const std::string& after,
                                       const GitRepository& repository) {
  return std::move(readChanges({before, after}, "", repository).front());
}

Commit describeCommit(const std::string& commit, const GitRepository& repository) {
  const std::string out = repository.ask({"rev-list", "--max-count=1", "--encoding=UTF-8",
                                          "--date=short", "--format=%ad%n%aN%n%s", commit});
  const std::vector<std::string_view> lines = split(out, '\n'); // After one that names the commit.
  return {commit, std::string(lines.at(1)), std::string(lines.at(2)), std::string(lines.at(3))};
}

} // namespace incmap::inline git
