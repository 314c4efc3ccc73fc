// Checkout.h - Tells a file that was deleted from one that a plain clone never has.
//
// Docs are drawn where everything is present, and often checked in a fresh clone, which lacks
// submodules and whatever the build generates. Calling such files deleted would fail a gate that
// nobody can satisfy. This reads .gitmodules and .gitignore, and runs no program.
#pragma once

#include "support/files/SourceTree.h"

#include <map>
#include <mutex>

namespace incmap {

/// The nearest folder, from this absolute one up, that has a .git.
std::optional<std::string> findWorkTreeTop(std::string_view folder, const SourceTree& tree);

struct Absence {
  enum class Kind : uint8_t { Unreadable, Submodule, Template, Ignored };

  Kind kind = Kind::Ignored;
  std::string reason; // Follows the file's name, and ends with the remedy.
};

/// Shared, thread-safe.
class Checkout {
public:
  Checkout(std::string root, const SourceTree& tree);

  /// For an absolute path at which no file can be seen. Empty if nothing excuses that.
  std::optional<Absence> whyAbsent(const std::string& path) const;
  /// The folders of the submodules that are not checked out.
  const std::vector<std::string>& emptySubmodules() const { return emptySubmodules_; }

private:
  void findEmptySubmodules(const std::string& repository);
  bool isIgnored(const std::string& path) const;
  const std::vector<std::string>& linesOf(const std::string& path) const;

  std::string root_;
  const SourceTree& tree_;
  std::string top_; // Of the repository, or else the root.
  std::vector<std::string> emptySubmodules_;
  mutable std::mutex lock_;
  mutable std::map<std::string, std::vector<std::string>> lines_;
};

} // namespace incmap
