// Trust.h - Which files a report may quote.
//
// CI runs incmap on strangers' pull requests, on machines that hold secrets. A checkout can name
// any path, in its settings, in an include or by a symlink. So a file is *trusted* only if it lies
// in the checkout, or in a place that the user has vouched for. Settings and docs that are not
// trusted are refused (SourceTree::readText). Headers have to be read wherever they lie, so of
// those only the text is kept out of reports (source/Concealer.h).
#pragma once

#include <shared_mutex>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

/// Shared, thread-safe. All paths are real.
class Trust {
public:
  /// `checkout` is the top of the work tree, or the root if git does not manage it.
  explicit Trust(std::string checkout) : checkout_(std::move(checkout)) {}

  const std::string& checkout() const { return checkout_; }
  /// Git's own folder is no part of it: CI keeps its credentials there.
  bool isInCheckout(std::string_view path) const;

  /// Trusts a file, or all in a folder.
  void add(std::string path);
  bool covers(std::string_view path) const;
  /// What was added, for the key of a cache.
  std::string describe() const;

private:
  std::string checkout_;
  mutable std::shared_mutex lock_;
  std::vector<std::string> added_;
};

} // namespace incmap
