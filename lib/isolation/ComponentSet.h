// ComponentSet.h - The components that a ban names.
//
// A rule over N components has N bans, each of which may name nearly all the others. So sets share
// one list, and each is the start of that list or all that the start leaves out.
#pragma once

#include "support/Id.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <memory>

namespace incmap::inline isolation {

using ComponentId = Id<struct Component>;

class ComponentSet {
public:
  explicit ComponentSet(const std::vector<ComponentId>& list = {}) : count_(list.size()) {
    auto places = std::make_shared<llvm::DenseMap<ComponentId, size_t>>();
    for (size_t place = 0; place < list.size(); ++place)
      places->try_emplace(list[place], place);
    places_ = std::move(places);
  }

  /// Those among the first `count` of its list.
  ComponentSet first(size_t count) const {
    ComponentSet set = *this;
    set.count_ = count;
    return set;
  }
  /// `spared` is sorted.
  ComponentSet without(std::vector<ComponentId> spared) const {
    ComponentSet set = *this;
    set.spared_ = std::move(spared);
    return set;
  }
  ComponentSet complement() const {
    ComponentSet set = *this;
    set.isComplement_ = !isComplement_;
    return set;
  }

  bool contains(ComponentId component) const {
    const auto found = places_->find(component);
    return (found != places_->end() && found->second < count_) != isComplement_ &&
           !std::ranges::binary_search(spared_, component);
  }

  /// As contains(), but false of all in a complement: that is about components, and no set is one.
  bool lists(ComponentId id) const { return !isComplement_ && contains(id); }

private:
  std::shared_ptr<const llvm::DenseMap<ComponentId, size_t>> places_;
  std::vector<ComponentId> spared_;
  size_t count_ = 0;
  bool isComplement_ = false;
};

} // namespace incmap::inline isolation
