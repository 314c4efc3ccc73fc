#include "scan/preprocess/UnitIncludes.h"

#include <llvm/ADT/DenseSet.h>

#include <functional>

namespace incmap::inline scan {

std::vector<const SourceFile*> UnitIncludes::filesRead() const {
  std::vector<const SourceFile*> files;
  llvm::DenseSet<const SourceFile*> seen{nullptr};
  for (const RecordedInclude& include : includes)
    for (const SourceFile* file : {include.file, include.target})
      if (seen.insert(file).second)
        files.push_back(file);
  return files;
}

void UnitIncludes::dropOutsideIncludes() {
  llvm::DenseSet<const SourceFile*> leadBack;
  const auto matters = [&](const RecordedInclude& include) {
    return include.file->inProject ||
           (include.target != nullptr &&
            (include.target->inProject || leadBack.contains(include.target)));
  };
  for (bool grew = true; grew;) {
    grew = false;
    for (auto include = includes.rbegin(); include != includes.rend(); ++include)
      if (!include->file->inProject && matters(*include))
        grew |= leadBack.insert(include->file).second;
  }
  std::erase_if(includes, std::not_fn(matters));
}

} // namespace incmap::inline scan
