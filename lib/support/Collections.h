// Collections.h - Sorted vectors used as sets.
#pragma once

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <iterator>
#include <vector>

namespace incmap {

template <typename T>
void sortUnique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Both are sorted.
template <typename T>
std::vector<T> without(const std::vector<T>& items, const std::vector<T>& unwanted) {
  std::vector<T> rest;
  std::set_difference(items.begin(), items.end(), unwanted.begin(), unwanted.end(),
                      std::back_inserter(rest));
  return rest;
}

} // namespace incmap
