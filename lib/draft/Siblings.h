// Siblings.h - The parts of one folder, and which of them the rest of the project could do without.
#pragma once

#include "draft/Survey.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace incmap::inline draft {

/// A subfolder with its public headers, or a source file with its headers and its parts.
struct Sibling {
  std::string name;
  std::vector<std::string> paths; // Its folders, or its files.
  std::vector<FileId> files;
};

class SiblingSet {
public:
  SiblingSet() = default;
  explicit SiblingSet(std::vector<Sibling> all);

  const std::vector<Sibling>& all() const { return all_; }
  size_t size() const { return all_.size(); }
  const Sibling& operator[](size_t index) const { return all_[index]; }
  /// Whether it has under a tenth of the files that is usual here.
  bool isTiny(size_t index) const { return 10 * all_[index].files.size() < medianSize_; }
  /// The index of the sibling that has the file.
  std::optional<size_t> ownerOf(FileId file) const;
  /// The indices of the siblings in whose name the file's ends, as Fwd_CUDA.h does in Cuda.
  std::set<size_t> namedBy(std::string_view path) const;
  /// The includes that lead into a sibling from outside it.
  std::vector<const Include*> entriesOf(size_t index, const Survey& survey) const;

private:
  std::vector<Sibling> all_;
  llvm::DenseMap<size_t, size_t> owners_;
  llvm::StringMap<std::vector<size_t>> byWords_;
  size_t medianSize_ = 0;
};

/// The folder of public headers that is laid out like `parent`, as include/acme/net is like
/// src/net. With `namedAlike`, it must have the same name too. Empty if there is none.
std::string publicTwinOf(const std::string& parent, bool namedAlike, const Survey& survey);

/// The same, where only the root and src/ may have a twin of another name.
std::string publicTwinOf(const std::string& parent, const Survey& survey);

SiblingSet subfoldersIn(const std::string& parent, const Survey& survey);
/// One for each source file that lies directly in the folder. Its parts are named after it and
/// include it or are included by it, as tls_verify.c and tlsg.h go with tls.c.
SiblingSet sourcesIn(const std::string& parent, const Survey& survey);

/// Leaves out helpers, which others rely on, and wrappers, which rely on others. A few
/// includes are allowed for, since a registry has to name each backend and backends do leak.
SiblingSet dispensableOf(const SiblingSet& siblings, const Survey& survey);

/// How many files may include a sibling of that many files, and still be taken for leaks.
constexpr size_t mostLeaksInto(size_t files) {
  return 2 + std::min<size_t>(files / 50, 3);
}

} // namespace incmap::inline draft
