#include "scan/store/FileRecords.h"

#include "support/Packing.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline scan {

FileRecords::FileRecords(std::string cacheFolder, const std::string& name) {
  if (!cacheFolder.empty())
    file_.emplace(std::move(cacheFolder), name);
}

void FileRecords::load() {
  std::call_once(loaded_, [&] {
    const std::string_view content = file_ ? file_->read() : "";
    if (content.empty())
      return;
    Unpacker in(content);
    in.list([&] {
      Record& record = earlier_[in.text()];
      record = {{in.word(), in.word()}, in.text()};
    });
  });
}

std::optional<std::string_view> FileRecords::find(std::string_view path, SourceFile& file,
                                                  FileCache& files) {
  load();
  const auto found = earlier_.find(path);
  if (found == earlier_.end())
    return std::nullopt;
  Record& record = found->second;
  if (record.version.hash == 0 || files.hash(file, record.version) != record.version.hash)
    return std::nullopt;
  if (file.stamp != 0 && std::exchange(record.version.stamp, file.stamp) != file.stamp)
    ++unsaved_;
  record.isUsed = true;
  return record.bytes;
}

std::string_view FileRecords::add(std::string_view path, const FileVersion& version,
                                  std::string bytes) {
  load();
  const auto old = earlier_.find(path);
  const std::scoped_lock guard(lock_);
  const std::string_view kept = bytes_.emplace_back(std::move(bytes));
  if (file_ && version.hash != 0) {
    (old != earlier_.end() ? old->second : added_[path]) = {version, kept, /*isUsed=*/true};
    ++unsaved_;
  }
  return kept;
}

std::string FileRecords::store(FileCache& files) {
  if (!file_ || !isWorthWriting(unsaved_, earlier_.size() + added_.size()))
    return "";
  unsaved_ = 0;
  // Another command may read files that this one did not.
  std::vector<const llvm::StringMapEntry<Record>*> kept;
  for (const auto* records : {&earlier_, &added_})
    for (const llvm::StringMapEntry<Record>& each : *records)
      if (each.second.isUsed || files.tree().isFile(joinPath(files.root(), each.first())))
        kept.push_back(&each);
  // They are asked for in this order, so they had better lie in it.
  std::ranges::sort(kept, {}, [](const auto* each) { return std::string_view(each->first()); });
  Packer out;
  out.list(kept, [&](const llvm::StringMapEntry<Record>* each) {
    out.text(each->first());
    out.word(each->second.version.hash);
    out.word(each->second.version.stamp);
    out.text(each->second.bytes);
  });
  return file_->write(out.bytes());
}

} // namespace incmap::inline scan
