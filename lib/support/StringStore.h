// StringStore.h - Holds many short strings without an allocation for each.
#pragma once

#include <llvm/Support/StringSaver.h>

#include <memory>
#include <string_view>

namespace incmap {

/// Copies share their strings, which live as long as any copy does.
class StringStore {
public:
  std::string_view keep(std::string_view text) {
    if (text.empty())
      return {};
    if (!memory_)
      memory_ = std::make_shared<llvm::BumpPtrAllocator>();
    return llvm::StringSaver(*memory_).save(llvm::StringRef(text));
  }

private:
  std::shared_ptr<llvm::BumpPtrAllocator> memory_;
};

} // namespace incmap
