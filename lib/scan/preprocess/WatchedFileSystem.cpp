#include "scan/preprocess/WatchedFileSystem.h"

#include "support/Error.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/files/OpenFile.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace incmap::inline scan {
namespace {

namespace vfs = llvm::vfs;

const std::error_code absent = std::make_error_code(std::errc::no_such_file_or_directory);

/// Clang searches a header map until it meets an empty bucket, and so for ever if there is none.
bool isFullHeaderMap(std::string_view bytes) {
  constexpr size_t bucketCountAt = 16;
  constexpr size_t headerSize = 24;
  constexpr size_t bucketSize = 12;
  const bool isLittleEndian = bytes.starts_with("pamh");
  if (bytes.size() < headerSize || (!isLittleEndian && !bytes.starts_with("hmap")) ||
      bytes[isLittleEndian ? 4 : 5] != 1) // The version.
    return false;
  namespace endian = llvm::support::endian;
  const char* count = &bytes[bucketCountAt];
  const size_t buckets = isLittleEndian ? endian::read32le(count) : endian::read32be(count);
  for (size_t i = 0; i < std::min(buckets, (bytes.size() - headerSize) / bucketSize); ++i)
    if (endian::read32le(&bytes[headerSize + i * bucketSize]) == 0)
      return false;
  return true;
}

} // namespace

WatchedFileSystem::WatchedFileSystem(FileCache& files, const FileAccess& access)
    : ProxyFileSystem(files.tree().fileSystemIn(access.directory->realPath)), files_(files),
      access_(access) {}

llvm::ErrorOr<vfs::Status> WatchedFileSystem::status(const llvm::Twine& path) {
  const PathEntry* entry = admit(path.str());
  if (entry == nullptr)
    return absent;
  llvm::ErrorOr<vfs::Status> found = ProxyFileSystem::status(entry->realPath);
  if (!found)
    return found;
  // So that the cache notes it: __has_embed tells an empty file from others without opening it.
  if (entry->file != nullptr && (entry->file->inProject || found->getSize() == 0))
    files_.hash(*entry->file);
  if (entry->file != nullptr && !access_.overlays.empty())
    byIdentity_[found->getUniqueID()] = entry->file;
  if (entry->file != nullptr && access_.readsUtf16)
    if (const FileContent* text = contentOf(*entry->file))
      found = vfs::Status::copyWithNewSize(*found, text->view().size());
  return vfs::Status::copyWithNewName(*found, path);
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
WatchedFileSystem::openFileForRead(const llvm::Twine& path) {
  const PathEntry* entry = admit(path.str());
  if (entry == nullptr)
    return absent;
  if (entry->file == nullptr)
    return std::make_error_code(std::errc::is_a_directory);
  const FileContent* content = contentOf(*entry->file);
  if (content == nullptr)
    return absent;
  llvm::ErrorOr<vfs::Status> found = status(path);
  if (!found) {
    refuse(entry->realPath, "it vanished while incmap was reading it; run incmap again");
    return found.getError();
  }
  return std::make_unique<OpenFile>(*found, *content);
}

SourceTree::FileSystem WatchedFileSystem::withOverlays() {
  SourceTree::FileSystem top(this);
  for (const std::string& written : access_.overlays) {
    const std::string path = joinPath(access_.directory->realPath, written);
    const PathEntry* entry = admit(path);
    const FileContent* text =
        entry != nullptr && entry->file != nullptr ? contentOf(*entry->file) : nullptr;
    std::unique_ptr<vfs::FileSystem> overlay;
    try {
      if (text != nullptr) {
        if (const size_t start = text->view().find_first_of("{["); start != std::string_view::npos)
          endOfJsonValue(*text, start, path); // LLVM's parser has no limit on nesting.
        overlay = vfs::getVFSFromYAML(
            llvm::MemoryBuffer::getMemBuffer(text->view()),
            [](const llvm::SMDiagnostic& /*error*/, void* /*context*/) {}, path, nullptr, top);
      }
    } catch (const InputError&) {
      overlay = nullptr;
    }
    if (overlay)
      top = std::move(overlay);
    else
      refuse(path, "this overlay of files is missing or malformed; build once, or drop it with "
                   "--remove-flag='*vfsoverlay*'");
  }
  return top;
}

SourceFile* WatchedFileSystem::fileAt(llvm::StringRef path,
                                      const llvm::sys::fs::UniqueID& identity) const {
  if (const auto known = byIdentity_.find(identity); known != byIdentity_.end())
    return known->second;
  return files_.probe(*access_.directory, path, access_.rules).file;
}

const PathEntry* WatchedFileSystem::admit(const std::string& path) {
  for (const NameKey name : keysOfPath(path))
    sought_.insert(name);
  const PathEntry& entry = files_.probe(*access_.directory, path, access_.rules);
  if (entry.kind == PathKind::Special)
    refuse(path, "it is a FIFO or a device, and only regular files can be included");
  else if (entry.kind == PathKind::Loop)
    refuse(path, "its path runs into a symlink loop; mend the link");
  else if (entry.kind == PathKind::Unreadable)
    refuse(path, "a folder on its path cannot be searched; check its permissions");
  return path.empty() || entry.realPath.empty() ? nullptr : &entry;
}

const FileContent* WatchedFileSystem::contentOf(SourceFile& file) {
  if (const auto known = contents_.find(&file); known != contents_.end())
    return &known->second;
  if (const std::string& refusal = files_.lexed(file).refusal; !refusal.empty()) {
    refuse(file.path, refusal);
    return nullptr;
  }
  try {
    FileContent content = access_.readsUtf16 ? files_.text(file) : files_.bytes(file);
    if (isFullHeaderMap(content))
      fail(file.path, "this header map is damaged; have the build write it again");
    return &(contents_[&file] = std::move(content));
  } catch (const InputError& error) {
    refuse(file.path, error.what());
    return nullptr;
  }
}

void WatchedFileSystem::refuse(const std::string& path, std::string cause) {
  refusals.push_back(
      {RemarkKind::Unchecked, std::move(cause),
       files_.nameInGraph(withoutDots(joinPath(access_.directory->realPath, path)))});
}

} // namespace incmap::inline scan
