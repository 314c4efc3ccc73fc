#include "latent/WalkScope.h"

#include "graph/Search.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap::inline latent {

WalkScope::WalkScope(FileId start, FileId end, SourceIndex& index, size_t& steps) : index_(index) {
  includers_[start];
  const std::vector<FileId> files = reachable(index.graph(), {start}, [&](const Include& include) {
    if (include.disabled || (include.forced() && include.file != start) ||
        index.isDispatched(include))
      return false;
    includers_[include.target].push_back(include.file);
    return true;
  });
  for (const FileId file : files) {
    index.add(file);
    if (index[file].isOpaque)
      opaque_.push_back(file);
  }
  steps += files.size();
  mark(end);
  route_ = files_;
}

bool WalkScope::addTested(const std::string& macro) {
  if (isTested(macro))
    return false;
  const std::string_view kept = *tested_.insert(macro).first;
  testedNames_.insert(macro);
  for (const FileId file : index_.filesConcerning(macro))
    if (includers_.count(file) != 0)
      testedIn_[file].insert(kept);
  bool isChanged = addChangers(macro, noId);
  if (isCompilerQuery(macro))
    return isChanged;
  for (const FileId file : opaque_) {
    if (index_.mayChange(file, macro)) {
      testedIn_[file].insert(kept);
      isChanged |= mark(file);
    }
  }
  return isChanged;
}

const std::set<std::string_view>& WalkScope::testedIn(FileId file) const {
  static const std::set<std::string_view> none;
  const auto found = testedIn_.find(file);
  return found != testedIn_.end() ? found->second : none;
}

bool WalkScope::addChangers(const std::string& macro, FileId except) {
  macros_.insert(macro);
  bool isChanged = false;
  for (const FileId file : index_.filesConcerning(macro))
    if (file != except)
      isChanged |= mark(file);
  return isChanged;
}

bool WalkScope::mark(FileId first) {
  if (includers_.count(first) == 0)
    return false;
  for (std::vector<FileId> open{first}; !open.empty();) {
    const FileId file = open.back();
    open.pop_back();
    if (files_.insert(file).second)
      llvm::append_range(open, includers_[file]);
  }
  return true;
}

} // namespace incmap::inline latent
