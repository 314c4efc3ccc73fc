#include "scan/store/ListingCache.h"

#include "support/Packing.h"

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
  const Record earlier = earlier_.lookup(folder);
  const bool holds = earlier.stamp == stamp;
  FolderListing listing = holds ? FolderListing() : list();
  if (listing.error)
    return listing;
  if (Unpacker in(earlier.entries); holds)
    in.list(listing.entries,
            [&] { return FolderEntry{in.string(), in.number<PathKind>(), in.flags<1>().front()}; });

  Packer record;
  record.text(folder);
  record.word(stamp);
  record.text(holds ? earlier.entries : std::string_view(packEntries(listing.entries)));
  const std::scoped_lock guard(lock_);
  next_ += record.bytes();
  ++records_;
  unsaved_ += holds ? 0 : 1;
  return listing;
}

void ListingCache::store() {
  if (!isWorthWriting(unsaved_, records_))
    return;
  Packer out;
  out.number(records_);
  file_.write(out.bytes() + next_);
}

} // namespace incmap
