#include "scan/store/ScanCache.h"

#include "scan/store/SavedGraph.h"
#include "source/ClangInvocation.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/OutputFile.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <sys/stat.h>

// A cache file is a line of checksums, the graph, a zero byte, then three zero-terminated fields
// for each path: the path, what it led to, and the hash of its content if that was read. A path
// that was sought in any letter case comes once more, with a mark in place of the hash.
namespace incmap {
namespace {

constexpr std::string_view anyCaseMark = "any case";

/// Differs for any other build of incmap or of Clang, so the layout needs no version of its own.
std::string checksumLineOf(std::string_view content) {
  static const uint64_t program = [] {
    static int anchor = 0;
    const auto binary = llvm::MemoryBuffer::getFile(llvm::sys::fs::getMainExecutable("", &anchor));
    return llvm::xxHash64(clangVersion()) ^ (binary ? llvm::xxHash64((*binary)->getBuffer()) : 0);
  }();
  return fmt::format("incmap cache {:016x} {:016x}\n", program, llvm::xxHash64(content));
}

std::string destinationOf(const std::string_view path, const PathEntry& entry) {
  return fmt::format("{}{}", static_cast<int>(entry.kind),
                     entry.realPath == path ? "" : entry.realPath);
}

} // namespace

ScanCache::ScanCache(std::string folder, const std::string& name, FileCache& files)
    : folder_(std::move(folder)),
      // pruneCache touches only files with this prefix.
      path_(fmt::format("{}/llvmcache-incmap-{:016x}", folder_, llvm::xxHash64(name))),
      files_(files) {}

CachedScan ScanCache::load(const Workers& workers) {
  try {
    const FileContent file = SourceTree::onDisk().readBytes(path_, limits::cacheBytes);
    const std::string_view bytes = file;
    const std::string_view content = bytes.substr(bytes.find('\n') + 1);
    if (!bytes.starts_with(checksumLineOf(content)))
      return {};
    const std::vector<std::string_view> fields = split(content, '\0');

    CachedScan cached;
    std::atomic<bool> trusted = true;
    std::mutex lock;
    std::vector<std::string> edited;
    // Probing again also carries these facts over to the next cache.
    workers.run("checking the cache", fields.size() / 3 + 1, [&](size_t index, unsigned) {
      if (index == 0) {
        cached.graph = parseGraph(fields.front(), path_, "").graph;
        return;
      }
      const std::string_view path = fields[3 * index - 2];
      const std::string_view hash = fields[3 * index];
      const bool anyCase = hash == anyCaseMark;
      const PathEntry& entry = files_.probe(path, anyCase ? PathRules::AnyCase : PathRules::Exact);
      if (destinationOf(path, entry) != fields[3 * index - 1]) {
        trusted = false;
      } else if (!hash.empty() && !anyCase && std::to_string(files_.hash(*entry.file)) != hash) {
        const std::scoped_lock guard(lock);
        edited.push_back(files_.nameInGraph(entry.realPath));
      }
    });

    cached.edited = FileSet(cached.graph.files.size());
    for (const std::string& path : edited) {
      // The graph does not tell which units read a system header, a header map or an overlay.
      const std::optional<FileId> id = cached.graph.find(path);
      if (isAbsolute(path) || !id)
        return {};
      cached.edited[*id] = true;
    }
    ::utimensat(AT_FDCWD, path_.c_str(), nullptr, 0); // Pruning goes by last use.
    return trusted ? std::move(cached) : CachedScan();
  } catch (const InputError&) {
    return {};
  }
}

std::string ScanCache::store(const IncludeGraph& graph) {
  std::string content = writeGraphForCache(graph) + '\0';
  for (const auto& [path, entry] : files_.probedPaths()) {
    const uint64_t hash = entry.file != nullptr ? FileCache::knownHash(*entry.file) : 0;
    content.append(path).append(1, '\0').append(destinationOf(path, entry)).append(1, '\0');
    content.append(hash != 0 ? std::to_string(hash) : "").append(1, '\0');
  }
  for (const auto& [path, entry] : files_.probedInAnyCase()) {
    content.append(path).append(1, '\0').append(destinationOf(path, *entry)).append(1, '\0');
    content.append(anyCaseMark).append(1, '\0');
  }
  try {
    if (const std::error_code error = llvm::sys::fs::create_directories(folder_))
      fail(folder_, "{}", error.message());
    writeAtomically(path_, checksumLineOf(content) + content);
  } catch (const InputError& error) {
    return fmt::format("the cache in {} was not written ({}); choose another with --cache-dir",
                       folder_, error.what());
  }
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::hours(30 * 24);
  policy.MaxSizeBytes = limits::cacheBytes;
  llvm::pruneCache(folder_, policy);
  return "";
}

std::string defaultCacheFolder() {
  llvm::SmallString<128> folder;
  return llvm::sys::path::cache_directory(folder) ? joinPath(folder.str(), "incmap") : "";
}

} // namespace incmap
