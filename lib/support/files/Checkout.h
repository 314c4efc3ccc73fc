// Checkout.h - Tells a file that was deleted from one that a plain clone never has.
//
// Docs are drawn where everything is present, and often checked in a fresh clone, which lacks
// submodules and whatever the build generates. Calling such files deleted would fail a gate that
// nobody can satisfy. This reads .gitmodules and .gitignore, and runs no program.
#pragma once

#include "support/files/SourceTree.h"

#include <array>
#include <map>
#include <mutex>

namespace incmap {

/// The nearest folder, from this absolute one up, that has a .git.
std::optional<std::string> findWorkTreeTop(std::string_view folder, const SourceTree& tree);

/// Returns what the last matching line of one .gitignore says, or nothing if no line matches.
/// `path` starts at the folder of the .gitignore.
std::optional<bool> gitIgnores(std::string_view lines, std::string_view path, bool isFolder);

/// After the name of a generated file, these give the name of its template.
constexpr std::array<std::string_view, 4> templateEndings{".in", ".cmake", ".cmake.in", ".cmakein"};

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
  /// Whether git would ignore a file at this absolute path.
  bool isIgnored(const std::string& path) const;

private:
  void findEmptySubmodules(const std::string& repository);
  std::string_view textOf(const std::string& path) const;

  std::string root_;
  const SourceTree& tree_;
  std::string top_; // Of the repository, or else the root.
  std::vector<std::string> emptySubmodules_;
  mutable std::mutex lock_;
  mutable std::map<std::string, FileContent> texts_;
};

} // namespace incmap
