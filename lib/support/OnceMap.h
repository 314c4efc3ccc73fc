// OnceMap.h - Values that are each made once, by the first thread that asks for them.
#pragma once

#include <map>
#include <mutex>
#include <string>

namespace incmap {

/// Shared, thread-safe. Values of different keys are made at the same time.
template <typename Value>
class OnceMap {
public:
  template <typename Make>
  const Value& get(const std::string& key, Make make) {
    std::unique_lock guard(lock_);
    Slot& slot = slots_[key];
    guard.unlock();
    std::call_once(slot.made, [&] { slot.value = make(); });
    return slot.value;
  }

private:
  struct Slot {
    std::once_flag made;
    Value value;
  };

  std::mutex lock_;
  std::map<std::string, Slot> slots_;
};

} // namespace incmap
