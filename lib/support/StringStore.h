// StringStore.h - Holds many short strings without an allocation for each.
#pragma once

#include <memory>
#include <memory_resource>
#include <string_view>

namespace incmap {

/// Copies share their strings, which live as long as any copy does.
class StringStore {
public:
  std::string_view keep(std::string_view text) {
    if (text.empty())
      return {};
    if (!memory_)
      memory_ = std::make_shared<std::pmr::monotonic_buffer_resource>();
    auto* copy = static_cast<char*>(memory_->allocate(text.size(), 1));
    return {copy, text.copy(copy, text.size())};
  }

private:
  std::shared_ptr<std::pmr::monotonic_buffer_resource> memory_;
};

} // namespace incmap
