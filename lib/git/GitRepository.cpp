#include "git/GitRepository.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/Checkout.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Support/SHA256.h>

#include <unistd.h>

namespace incmap::inline git {
namespace {

constexpr size_t sha1Digits = 40;

template <typename Hasher>
std::string objectNameOf(std::string_view content) {
  Hasher hasher;
  hasher.update(fmt::format("blob {}{}", content.size(), '\0'));
  hasher.update(content);
  return llvm::toHex(hasher.final(), /*LowerCase=*/true);
}

uint64_t sizeIn(llvm::StringRef digits) {
  uint64_t size = 0;
  return digits.trim().getAsInteger(10, size) ? 0 : size;
}

std::vector<GitFile> sortedByPath(std::vector<GitFile> files) {
  std::ranges::stable_sort(files, {}, &GitFile::path);
  return files;
}

/// The command that brings a revision which a clone lacks.
std::string fetchCommandFor(const GitRepository& repository, const std::string& revision) {
  const std::string name = revision.substr(0, revision.find_first_of("~^@"));
  const std::string remotes = repository.ask({"remote"});
  std::string first = "origin";
  for (const std::string_view remote : recordsOf(remotes, '\n')) {
    if (name.starts_with(std::string(remote) + "/"))
      return fmt::format("git fetch {}{} {}:refs/remotes/{}",
                         repository.isShallow() ? "--unshallow " : "", remote,
                         name.substr(remote.size() + 1), name);
    if (!llvm::is_contained(recordsOf(remotes, '\n'), "origin"))
      first = remote;
  }
  if (repository.isShallow())
    return fmt::format("git fetch --unshallow --tags {}", first);
  return fmt::format("git fetch --tags {}", first);
}

} // namespace

GitKind gitKindOf(std::string_view mode) {
  if (mode == "000000")
    return GitKind::Absent;
  if (mode == "160000")
    return GitKind::Submodule;
  if (mode == "040000")
    return GitKind::Folder;
  return mode == "120000" ? GitKind::Symlink : GitKind::File;
}

std::unique_ptr<GitRepository> GitRepository::around(const std::string& folder,
                                                     const SourceTree& disk) {
  const std::optional<std::string> top = findWorkTreeTop(disk.resolvedPath(folder), disk);
  return top ? std::make_unique<GitRepository>(*top, disk) : nullptr;
}

std::string GitRepository::ask(const std::vector<std::string>& arguments,
                               const std::string& input) const {
  GitAnswer answer = runGit(top_, arguments, input);
  if (answer.status != 0)
    failWith(answer.complaint);
  return std::move(answer.out);
}

void GitRepository::failWith(const std::string& complaint) const {
  const GitAnswer promisors =
      runGit(top_, {"config", "--name-only", "--get-regexp", R"(^remote\..*\.promisor$)"});
  if (promisors.status == 0)
    fail(top_,
         "this partial clone lacks files of the revisions to read; run git fetch --refetch "
         "--no-filter {}",
         between(promisors.out, "remote.", ".promisor"));
  if (llvm::sys::fs::file_status status; !llvm::sys::fs::status(top_, status) &&
                                         status.getUser() != ::geteuid() &&
                                         runGit(top_, {"rev-parse", "--git-dir"}).status != 0)
    fail(top_,
         "git refuses a repository that another user owns; if you trust it, run git config "
         "--global --add safe.directory {}",
         top_);
  fail(top_, "git cannot read this repository: {}; check it with git fsck, or clone it again",
       complaint);
}

bool GitRepository::isShallow() const {
  return trimmed(ask({"rev-parse", "--is-shallow-repository"})) == "true";
}

std::optional<std::string> GitRepository::findCommit(const std::string& revision) const {
  if (revision.empty() || revision.starts_with('-'))
    return std::nullopt;
  const GitAnswer answer = runGit(top_, {"rev-parse", "--verify", "-q", revision + "^{commit}"});
  if (answer.status > 1 && !contains(revision, "@{")) // Git dies of a reflog that is too short.
    failWith(answer.complaint);
  // It prints ^HASH for ^NAME, which is half of a range.
  return answer.status == 0 && !answer.out.starts_with('^')
             ? std::optional(std::string(trimmed(answer.out)))
             : std::nullopt;
}

std::string GitRepository::requireCommit(const std::string& revision) const {
  if (const std::optional<std::string> commit = findCommit(revision))
    return *commit;
  if (revision == "HEAD")
    fail(top_, "this repository has no commit yet; make one first");
  if (findCommit("origin/" + revision))
    fail(top_, "this clone has no revision '{0}'; did you mean 'origin/{0}'?", revision);
  fail(top_, "this clone has no revision '{}'; check the name, or run {}", revision,
       fetchCommandFor(*this, revision));
}

std::string GitRepository::requireSubmoduleCommit(const std::string& commit) const {
  if (!findCommit(commit))
    fail(top_, "this submodule lacks its commit {0}; run git fetch origin {0} in it", commit);
  return commit;
}

std::string GitRepository::mergeBase(const std::string& revision, const std::string& commit) const {
  const std::string other = requireCommit(revision);
  const GitAnswer answer = runGit(top_, {"merge-base", other, commit});
  if (answer.status > 1)
    failWith(answer.complaint);
  std::string base(trimmed(answer.out));
  // A nearer base could lie only behind a commit, since this one, whose parents were cut off.
  if (base != other && base != commit && isShallow() &&
      (base.empty() || !ask({"rev-list", "--max-parents=0", other, commit, "^" + base}).empty()))
    fail(top_,
         "this shallow clone lacks the commits between here and {}; run git fetch --unshallow",
         revision);
  if (base.empty())
    fail(top_, "{} shares no commit with this history; name the branch that the change is for",
         revision);
  return base;
}

GitFile GitRepository::findObject(const std::string& commit, const std::string& path) const {
  const std::string answer =
      ask({"cat-file", "--batch-check", "--follow-symlinks"}, commit + ":" + path + "\n");
  const std::vector<std::string_view> words = split(trimmed(answer), ' ');
  if (words.size() != 3 || words[0].size() != commit.size() || !isOneOf(words[1], {"tree", "blob"}))
    return {};
  return {"", words[1] == "tree" ? GitKind::Folder : GitKind::File, std::string(words[0]), this,
          sizeIn(words[2])};
}

std::vector<GitFile> GitRepository::listTree(const std::string& object,
                                             const std::string& folder) const {
  // The sizes need every blob, and a partial clone may lack some that nobody will read.
  GitAnswer listing = runGit(top_, {"ls-tree", "-r", "-l", "-z", "--full-tree", object});
  const bool hasSizes = listing.status == 0;
  if (!hasSizes)
    listing.out = ask({"ls-tree", "-r", "-z", "--full-tree", object});
  std::vector<GitFile> files;
  for (const llvm::StringRef record : recordsOf(listing.out)) { // MODE TYPE OBJECT SIZE\tPATH
    const auto [fields, path] = record.split('\t');
    const auto [mode, afterMode] = fields.split(' ');
    const auto [name, size] = afterMode.split(' ').second.split(' ');
    files.push_back({joinPath(folder, path), gitKindOf(mode), name.str(), this, sizeIn(size)});
  }
  if (hasSizes)
    return files;
  const std::string objects =
      ask({"rev-list", "--objects", "--no-walk", "--missing=print", object});
  std::set<std::string_view> missing;
  for (const std::string_view line : recordsOf(objects, '\n'))
    if (line.starts_with('?'))
      missing.insert(line.substr(1));
  measure(files, missing);
  return files;
}

void GitRepository::measure(std::vector<GitFile>& files,
                            const std::set<std::string_view>& missing) const {
  std::vector<GitFile*> asked;
  std::string input;
  for (GitFile& file : files) {
    if (file.kind != GitKind::Submodule && !file.isLeftOut && !missing.contains(file.object)) {
      asked.push_back(&file);
      input += file.object + "\n";
    }
  }
  const std::string sizes = ask({"cat-file", "--batch-check=%(objectsize)"}, input);
  for (const auto& [file, size] : llvm::zip(asked, recordsOf(sizes, '\n')))
    file->size = sizeIn(size);
}

void GitRepository::markFiltered(std::vector<GitFile>& files) const {
  const auto namesFilter = [&](const std::string& path) {
    return disk_.isFile(path) && disk_.status(path).size <= limits::settingsBytes &&
           contains(disk_.readBytes(path, limits::settingsBytes), "filter=");
  };
  if (!namesFilter(joinPath(top_, ".git/info/attributes")) &&
      std::ranges::none_of(files, [&](const GitFile& file) {
        return nameOf(file.path) == ".gitattributes" && namesFilter(file.path);
      }))
    return;
  std::string input;
  for (const GitFile& file : files)
    input += shortenPath(file.path, top_) + '\0';
  const std::string answer = ask({"check-attr", "--stdin", "-z", "filter"}, input);
  const std::vector<std::string_view> fields = recordsOf(answer); // PATH, filter, VALUE
  for (size_t index = 0; index < std::min(files.size(), fields.size() / 3); ++index)
    files[index].isFiltered = !isOneOf(fields[(3 * index) + 2], {"unspecified", "unset", "set"});
}

std::vector<GitFile> GitRepository::withSubmodules(std::vector<GitFile> files) const {
  markFiltered(files);
  for (size_t index = 0, own = files.size(); index < own; ++index)
    if (const GitRepository* submodule =
            files[index].kind == GitKind::Submodule ? submoduleAt(files[index].path) : nullptr)
      llvm::append_range(
          files, submodule->listCommit(submodule->requireSubmoduleCommit(files[index].object)));
  return sortedByPath(std::move(files));
}

std::vector<GitFile> GitRepository::listCommit(const std::string& commit) const {
  return withSubmodules(listTree(commit, top_));
}

std::vector<GitFile> GitRepository::listStaged(const std::string& index) const {
  std::vector<GitFile> files = parseIndex(index);
  measure(files);
  return withSubmodules(std::move(files));
}

std::vector<GitFile> GitRepository::parseIndex(const std::string& index) const {
  const GitAnswer listing = runGit(top_, {"ls-files", "--stage", "-t", "-z"}, "", index);
  if (listing.status != 0)
    failWith(listing.complaint);
  std::vector<GitFile> files;
  for (const llvm::StringRef record : recordsOf(listing.out)) { // TAG MODE OBJECT STAGE\tPATH
    const auto [fields, path] = record.split('\t');
    const std::vector<std::string_view> words = incmap::split(fields, ' ');
    if (files.empty() || files.back().path != joinPath(top_, path)) // A conflict has three.
      files.push_back({joinPath(top_, path), gitKindOf(words[1]), std::string(words[2]), this, 0,
                       words[0] == "S"});
  }
  return files;
}

std::vector<GitFile> GitRepository::listOwnIndex() const {
  std::call_once(indexListed_, [&] { index_ = parseIndex(""); });
  return index_;
}

std::vector<std::string> GitRepository::listTouched() const {
  // Git opens a file that is as young as the index, and would pass it through its filter.
  std::vector<std::string> arguments;
  const GitAnswer filters =
      runGit(top_, {"config", "-z", "--name-only", "--get-regexp", R"(^filter\.)"});
  for (const std::string_view key : recordsOf(filters.out)) {
    if (contains(key, "="))
      fail(top_, "cannot turn off the filter {}; give it a name without =", key);
    arguments.insert(arguments.end(), {"-c", fmt::format("{}=", key)});
  }
  arguments.insert(arguments.end(),
                   {"diff-files", "--name-only", "-z", "--ignore-submodules=all", "--no-ext-diff"});
  const std::string listing = ask(arguments);
  std::vector<std::string> paths;
  for (const std::string_view path : recordsOf(listing))
    paths.push_back(joinPath(top_, path));
  for (const GitFile& file : listOwnIndex())
    if (const GitRepository* submodule =
            file.kind == GitKind::Submodule ? submoduleAt(file.path) : nullptr)
      llvm::append_range(paths, submodule->listTouched());
  sortUnique(paths);
  return paths;
}

std::vector<GitFile> GitRepository::listIndex() const {
  std::vector<GitFile> files = listOwnIndex();
  for (size_t index = 0, own = files.size(); index < own; ++index)
    if (const GitRepository* submodule =
            files[index].kind == GitKind::Submodule ? submoduleAt(files[index].path) : nullptr)
      llvm::append_range(files, submodule->listIndex());
  return sortedByPath(std::move(files));
}

std::vector<GitFile> GitRepository::listUntracked() const {
  const std::string listing = ask({"ls-files", "--others", "--exclude-standard", "-z"});
  std::vector<GitFile> files;
  for (const std::string_view path : recordsOf(listing))
    if (!path.ends_with('/')) // Another repository.
      files.push_back({joinPath(top_, path), GitKind::File});
  for (const GitFile& file : listOwnIndex())
    if (const GitRepository* submodule =
            file.kind == GitKind::Submodule ? submoduleAt(file.path) : nullptr)
      llvm::append_range(files, submodule->listUntracked());
  return sortedByPath(std::move(files));
}

const GitRepository* GitRepository::submoduleAt(const std::string& path) const {
  const std::scoped_lock guard(lock_);
  const auto [known, isNew] = submodules_.try_emplace(path);
  if (isNew && !disk_.isAbsent(joinPath(path, ".git")))
    known->second = std::make_unique<GitRepository>(path, disk_);
  return known->second.get();
}

FileContent GitRepository::read(const GitFile& file) const {
  std::optional<FileContent> same = readFromDisk(file);
  return same ? std::move(*same) : FileContent(readObject(file.object));
}

std::optional<FileContent> GitRepository::readFromDisk(const GitFile& file) const {
  if (const PathStatus status = disk_.status(file.path);
      file.kind != GitKind::File || status.kind != PathKind::File || status.size != file.size)
    return std::nullopt;
  try {
    FileContent content = disk_.readBytes(file.path, limits::sourceBytes);
    if (file.object == (file.object.size() == sha1Digits ? objectNameOf<llvm::SHA1>(content)
                                                         : objectNameOf<llvm::SHA256>(content)))
      return content;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// One long-lived git for each thread that reads at once, as starting one takes milliseconds.
std::string GitRepository::readObject(const std::string& object) const {
  std::unique_lock guard(lock_);
  if (idleReaders_.empty())
    idleReaders_.push_back(startGit(top_, {"cat-file", "--batch"}, std::nullopt));
  std::unique_ptr<ChildProcess> reader = std::move(idleReaders_.back());
  idleReaders_.pop_back();
  guard.unlock();

  const std::string header = reader->send(object + "\n") ? reader->readLine().value_or("") : "";
  const std::vector<std::string_view> words = split(header, ' '); // OBJECT TYPE SIZE
  const uint64_t size = words.size() == 3 ? sizeIn(words[2]) : 0;
  if (size > limits::databaseBytes)
    fail(top_, "the object {} is too large to read; check the revision", object);
  std::string content = words.size() == 3 ? reader->read(size + 1) : "";
  if (content.size() != size + 1)
    failWith(fmt::format("the object {} is missing or damaged", object));
  content.pop_back();
  guard.lock();
  idleReaders_.push_back(std::move(reader));
  return content;
}

} // namespace incmap::inline git
