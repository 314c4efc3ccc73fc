// SharedList.h - An immutable list that is cheap to copy.
#pragma once

#include <memory>
#include <vector>

namespace incmap {

template <typename T>
class SharedList {
public:
  using value_type = T; // NOLINT(readability-identifier-naming): as in every container.
  // NOLINTNEXTLINE(readability-identifier-naming)
  using const_iterator = typename std::vector<T>::const_iterator;

  SharedList(std::vector<T> items = {})
      : items_(std::make_shared<const std::vector<T>>(std::move(items))) {}
  SharedList(std::initializer_list<T> items) : SharedList(std::vector<T>(items)) {}
  SharedList(const SharedList&) = default; // Also for a move, which would leave it null.
  SharedList& operator=(const SharedList&) = default;
  ~SharedList() = default;

  operator const std::vector<T>&() const { return *items_; }
  const_iterator begin() const { return items_->begin(); }
  const_iterator end() const { return items_->end(); }
  size_t size() const { return items_->size(); }
  bool empty() const { return items_->empty(); }
  const T& front() const { return items_->front(); }

private:
  std::shared_ptr<const std::vector<T>> items_;
};

} // namespace incmap
