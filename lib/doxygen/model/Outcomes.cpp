#include "doxygen/model/Outcomes.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline doxygen {

bool Outcomes::hasSeveralTargets() const {
  return std::ranges::count_if(all_, &Outcome::isTarget) > 1;
}

bool Outcomes::allows(Outcome::Kind kind) const {
  return std::ranges::find(all_, kind, &Outcome::kind) != all_.end();
}

void Outcomes::allow(Outcome outcome) {
  assert((outcome.kind == Outcome::Kind::LinksTo) == (outcome.file != noId));
  if (!llvm::is_contained(all_, outcome))
    all_.push_back(outcome);
}

void Outcomes::allowTargets(std::span<const DocFileId> files) {
  if (files.empty())
    return;
  allow({Outcome::Kind::Unlinked});
  const auto known = all_; // The files are distinct, and may be thousands.
  for (const DocFileId file : files)
    if (!llvm::is_contained(known, Outcome::leadingTo(file)))
      all_.push_back(Outcome::leadingTo(file));
}

void Outcomes::ruleOut(Outcome::Kind kind) {
  assert(!Outcome{kind}.isTarget());
  llvm::erase_if(all_, [&](const Outcome& outcome) { return outcome.kind == kind; });
}

void Outcomes::prefer(DocFileId target) {
  const Outcome preferred = Outcome::leadingTo(target);
  if (!hasSeveralTargets())
    all_.front() = preferred;
  allow(preferred);
  std::iter_swap(all_.begin(), std::ranges::find(all_, preferred));
}

void Outcomes::ruleOutOtherTargets() {
  all_.erase(std::remove_if(all_.begin() + 1, all_.end(), std::mem_fn(&Outcome::isTarget)),
             all_.end());
}

} // namespace incmap::inline doxygen
