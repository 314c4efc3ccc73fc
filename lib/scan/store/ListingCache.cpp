#include "scan/store/ListingCache.h"

#include <fmt/format.h>

#include <unistd.h>

namespace incmap {
namespace {

std::string packEntries(const std::vector<FolderEntry>& entries) {
  Packer out;
  out.list(entries, [&](const FolderEntry& entry) {
    out.text(entry.name);
    out.number(static_cast<uint64_t>(entry.kind));
    out.flags({entry.isSymlink});
  });
  return out.bytes();
}

std::vector<FolderEntry> unpackEntries(std::string_view bytes) {
  Unpacker in(bytes);
  std::vector<FolderEntry> entries;
  in.list(entries,
          [&] { return FolderEntry{in.string(), in.number<PathKind>(), in.flags<1>().front()}; });
  return entries;
}

} // namespace

// What one user could list, another may not.
ListingCache::ListingCache(std::string cacheFolder, const std::string& root, const SourceTree& tree)
    : tree_(tree), file_(std::move(cacheFolder), fmt::format("listings {} {}", ::geteuid(), root)) {
  const std::string_view content = file_.read();
  if (content.empty())
    return;
  Unpacker in(content);
  in.list([&] {
    Record& record = earlier_[in.text()];
    record = {in.word(), in.text()};
  });
}

FolderListing ListingCache::listingOf(const std::string& folder,
                                      llvm::function_ref<FolderListing()> list) {
  const uint64_t stamp = tree_.plainStatus(folder).value_or(PathStatus()).stamp;
  if (stamp == 0)
    return list();
  if (const Record earlier = earlier_.lookup(folder); earlier.stamp == stamp) {
    keep(folder, earlier);
    return {unpackEntries(earlier.entries), {}};
  }
  FolderListing listing = list();
  if (!listing.error) {
    keep(folder, {stamp, packEntries(listing.entries)});
    ++unsaved_;
  }
  return listing;
}

void ListingCache::keep(const std::string& folder, const Record& record) {
  const std::scoped_lock guard(lock_);
  next_.text(folder);
  next_.word(record.stamp);
  next_.text(record.entries);
  ++records_;
}

void ListingCache::store() {
  if (!isWorthWriting(unsaved_, records_))
    return;
  Packer out;
  out.number(records_);
  file_.write(out.bytes() + next_.bytes());
}

} // namespace incmap
