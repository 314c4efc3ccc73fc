#include "support/files/Trust.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <array>
#include <mutex>

namespace incmap {
namespace {

/// What a distribution installs here is public, and most units read it.
constexpr std::array systemFolders{"/usr/include", "/usr/lib/gcc", "/usr/lib/gcc-cross"};

bool holds(std::string_view place, std::string_view path) {
  return isUnder(path, place) && !path.ends_with("/.git") &&
         !contains(path.substr(place.size() - 1), "/.git/");
}

} // namespace

bool Trust::isInCheckout(std::string_view path) const {
  return holds(checkout_, path);
}

void Trust::add(std::string path) {
  if (covers(path))
    return;
  const std::scoped_lock writing(lock_);
  added_.push_back(std::move(path));
  sortUnique(added_);
}

bool Trust::covers(std::string_view path) const {
  const auto holdsIt = [&](std::string_view place) { return place == path || holds(place, path); };
  if (isInCheckout(path) || std::ranges::any_of(systemFolders, holdsIt))
    return true;
  const std::shared_lock reading(lock_);
  return std::ranges::any_of(added_, holdsIt);
}

std::string Trust::describe() const {
  const std::shared_lock reading(lock_);
  return checkout_ + "\n" + join(added_, "\n");
}

} // namespace incmap
