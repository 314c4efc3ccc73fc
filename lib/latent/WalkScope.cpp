#include "latent/WalkScope.h"

#include <llvm/ADT/STLExtras.h>

namespace incmap {

WalkScope::WalkScope(FileId start, FileId end, SourceIndex& index, size_t& steps) : index_(index) {
  std::vector<FileId> files{start};
  includers_[start];
  for (size_t next = 0; next < files.size(); ++next) {
    for (const Include& include : index.graph().includesOf(files[next])) {
      if (include.target == noId || include.disabled || (include.forced() && next > 0) ||
          index.isDispatched(include))
        continue;
      const auto [includers, isNew] = includers_.try_emplace(include.target);
      includers->second.push_back(files[next]);
      if (!isNew)
        continue;
      files.push_back(include.target);
      index.add(include.target);
      if (index[include.target].isOpaque)
        opaque_.push_back(include.target);
    }
  }
  steps += files.size();
  mark(end);
  route_ = files_;
}

bool WalkScope::addTested(const std::string& macro) {
  if (!tested_.insert(macro).second)
    return false;
  bool isChanged = addChangers(macro, noId);
  for (const FileId file : opaque_)
    if (!isCompilerQuery(macro) && index_.mayChange(file, macro))
      isChanged |= mark(file);
  return isChanged;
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

} // namespace incmap
