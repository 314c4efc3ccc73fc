#include "source/FileCache.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap::inline source {
namespace {

/// Compilers take any bytes for a source, and Clang's lexer skips the UTF-8 mark itself.
FileContent sourceText(const FileContent& bytes, const std::string& path) {
  return hasUtf16Mark(bytes) ? decodeText(bytes, path) : bytes;
}

LexedFile refusedFor(const InputError& error) {
  LexedFile refused;
  refused.refusal = error.what();
  return refused;
}

} // namespace

const PathEntry& FileCache::probe(std::string_view absolutePath, PathRules rules) {
  return probe(top_, absolutePath, rules);
}

// One segment at a time, so that `..` after a symlink goes where the kernel would take it, and a
// missing folder is one fact however many headers are sought in it.
const PathEntry& FileCache::probe(const PathEntry& folder, std::string_view relativePath,
                                  PathRules rules) {
  if (rules == PathRules::Windows)
    return probe(folder, replaceAll(relativePath, "\\", "/"), PathRules::AnyCase);
  const PathEntry* entry = isAbsolute(relativePath) ? &top_ : &folder;
  while (!relativePath.empty()) {
    if (entry->kind != PathKind::Folder)
      return entry->kind == PathKind::Loop || entry->kind == PathKind::Unreadable ? *entry
                                                                                  : absent_;
    const std::string_view name = relativePath.substr(0, relativePath.find('/'));
    relativePath.remove_prefix(std::min(relativePath.size(), name.size() + 1));
    if (name == "..")
      entry = &probe(parentOf(entry->realPath));
    else if (!name.empty() && name != ".")
      entry = rules == PathRules::Exact ? &entryIn(*entry, name) : &entryInAnyCase(*entry, name);
  }
  return *entry;
}

FileCache::Shard& FileCache::shardOf(llvm::StringRef path) {
  return shards_[llvm::hash_value(path) % shards_.size()];
}

const PathEntry& FileCache::entryIn(const PathEntry& folder, std::string_view name) {
  const llvm::SmallString<256> key{folder.realPath, folder.realPath == "/" ? "" : "/", name};
  Shard& shard = shardOf(key);
  {
    const std::shared_lock reading(shard.lock);
    if (const auto known = shard.entries.find(key); known != shard.entries.end())
      return known->second;
  }

  const std::string path(key);
  PathEntry entry;
  entry.folder = &folder;
  const std::optional<PathStatus> plain = tree_.plainStatus(path);
  const PathStatus status = plain ? *plain : tree_.status(path);
  entry.kind = status.kind;
  if (entry.kind == PathKind::File || entry.kind == PathKind::Folder)
    entry.realPath = plain ? path : tree_.followLastLink(path);
  if (entry.kind == PathKind::File)
    entry.file = &fileAt(entry.realPath, status,
                         plain ? status.stamp
                               : tree_.plainStatus(entry.realPath).value_or(PathStatus()).stamp);
  const std::scoped_lock writing(shard.lock);
  return shard.entries.try_emplace(key, std::move(entry)).first->second;
}

SourceFile& FileCache::fileAt(const std::string& realPath, const PathStatus& status,
                              uint64_t stamp) {
  Shard& shard = shardOf(realPath);
  const std::scoped_lock writing(shard.lock);
  const auto [slot, isNew] = shard.files.try_emplace(realPath);
  SourceFile& file = slot->second;
  if (isNew) {
    file.path = realPath;
    file.stamp = stamp;
    file.inProject = isUnder(realPath, root_);
    const std::scoped_lock numbering(lock_);
    file.id = fileCount_++;
    SourceFile& first = *identities_.try_emplace(status.identity, &file).first->second;
    file.identity = first.id;
    if (&first != &file)
      file.hasTwin = first.hasTwin = true;
  }
  return file;
}

std::vector<std::pair<std::string_view, const PathEntry*>> FileCache::probedPaths() {
  std::vector<std::pair<std::string_view, const PathEntry*>> paths;
  for (Shard& shard : shards_) {
    const std::shared_lock reading(shard.lock);
    for (const llvm::StringMapEntry<PathEntry>& each : shard.entries)
      paths.emplace_back(each.first(), &each.second);
  }
  return paths;
}

const PathEntry& FileCache::entryInAnyCase(const PathEntry& folder, std::string_view name) {
  const PathEntry* entry = &entryIn(folder, name);
  if (entry->kind != PathKind::Absent)
    return *entry;
  std::string path = joinPath(folder.realPath, name);
  std::unique_lock lock(lock_);
  if (const auto known = anyCase_.find(path); known != anyCase_.end())
    return *known->second;
  const auto [listing, isNew] = listings_.try_emplace(folder.realPath);
  if (isNew)
    listing->second = tree_.listFolder(folder.realPath);
  const std::vector<FolderEntry>& names = listing->second.entries;
  lock.unlock();

  const auto match = std::ranges::find_if(names, [&](const FolderEntry& each) {
    return llvm::StringRef(each.name).equals_insensitive(name);
  });
  if (match != names.end())
    entry = &entryIn(folder, match->name);
  lock.lock();
  return *anyCase_.try_emplace(std::move(path), entry).first->second;
}

const TreeListing& FileCache::sources(const Workers& workers) {
  std::call_once(sourcesListed_, [&] { sources_ = tree_.listSources(root_, workers); });
  return sources_;
}

const LexedFile& FileCache::lexed(SourceFile& file) {
  if (const LexedFile* known = file.lexed_.load(std::memory_order_acquire))
    return *known;
  std::call_once(file.lexedOnce_, [&] {
    try {
      file.lexed_ = &lex(file);
    } catch (const InputError& error) {
      file.refused_ = std::make_unique<LexedFile>(refusedFor(error));
      file.lexed_ = file.refused_.get();
    }
  });
  return *file.lexed_;
}

void FileCache::withLexed(SourceFile& file, llvm::function_ref<void(const LexedFile&)> use) {
  if (const LexedFile* known = file.lexed_) {
    use(*known);
    return;
  }
  StringPool strings(1);
  LexedFile lexed;
  try {
    lexed = lexInto(strings, file);
  } catch (const InputError& error) {
    lexed = refusedFor(error);
  }
  use(lexed);
}

LexedFile FileCache::lexInto(StringPool& strings, SourceFile& file) {
  const FileContent content = bytes(file);
  LexedFile lexed = lexFile(sourceText(content, file.path), strings);
  // Doxygen and MSVC read UTF-16; Clang must get its chance to refuse it.
  if (hasUtf16Mark(content))
    lexed.obstacle = {.line = 1, .what = "UTF-16"};
  return lexed;
}

const LexedFile& FileCache::lex(SourceFile& file) {
  // Most files are the same in the other state, whose store then spares lexing them in both.
  if (SourceFile* other = stored_ != nullptr ? stored_->probe(file.path).file : nullptr)
    stored_->lexed(*other);
  std::unique_lock guard(texts_->lock);
  std::map<uint64_t, LexedFile>& versions = texts_->versions[file.path];
  guard.unlock();
  if (const auto known = versions.empty() ? versions.end() : versions.find(hash(file));
      known != versions.end())
    return known->second;
  std::optional<LexedFile> lexed = store_ != nullptr ? store_->find(file, *this) : std::nullopt;
  if (!lexed) {
    lexed = lexInto(strings(), file);
    if (store_ != nullptr)
      store_->add(file, *lexed, *this);
  }
  return versions.try_emplace(file.hash_, std::move(*lexed)).first->second;
}

FileContent FileCache::bytes(SourceFile& file) {
  FileContent content = tree_.readBytes(file.path, limits::sourceBytes);
  if (const uint64_t now = llvm::xxHash64(content.view()); now != file.settleHash(now))
    fail(file.path, "it changed while incmap was reading it; run incmap again");
  return content;
}

FileContent FileCache::text(SourceFile& file) {
  return sourceText(bytes(file), file.path);
}

uint64_t FileCache::hash(SourceFile& file, const FileVersion& earlier) {
  if (const uint64_t known = file.hash_; known != SourceFile::unhashed)
    return known;
  if (file.stamp != 0 && file.stamp == earlier.stamp && earlier.hash != 0)
    return file.settleHash(earlier.hash);
  try {
    return file.settleHash(llvm::xxHash64(tree_.readBytes(file.path, limits::sourceBytes).view()));
  } catch (const InputError&) {
    return file.settleHash(0);
  }
}

std::string FileCache::nameInGraph(std::string_view path) const {
  return shortenPath(path, root_);
}

} // namespace incmap::inline source
