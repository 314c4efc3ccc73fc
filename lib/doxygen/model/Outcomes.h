// Outcomes.h - What Doxygen may do with one #include.
//
// A prediction is not always sure. Without the Doxyfile we do not know which macros were defined or
// which folders were searched, and a few things vary even with it. To guess would raise false
// alarms, and to give up would miss edits. So each entry of an include list carries every outcome
// that is possible, and later stages ask only whether the docs show one of them. This is the one
// place that says what is uncertain about an include.
#pragma once

#include "support/Id.h"

#include <llvm/ADT/SmallVector.h>

#include <span>

namespace incmap::inline doxygen {

/// A file that Doxygen knows: an input of today, an entry of a tag file, or one that only the docs
/// still show.
using DocFileId = Id<struct InputFile>;

struct Outcome {
  enum class Kind : uint8_t {
    LinksTo,
    Unlinked,        // A plain name, as for <vector>.
    NotListed,       // Doxygen does not take the directive, as under a false #if.
    LeftOutOfGraphs, // It names an undocumented input, which pages list and graphs omit.
  };

  Kind kind = Kind::Unlinked;
  DocFileId file = noId; // For LinksTo.

  /// Unlinked, if the target is none.
  static Outcome leadingTo(DocFileId target) {
    return {target != noId ? Kind::LinksTo : Kind::Unlinked, target};
  }
  bool isTarget() const { return kind == Kind::LinksTo || kind == Kind::Unlinked; }
  bool operator==(const Outcome&) const = default;
};

class Outcomes {
public:
  /// How far the published docs may correct the targets.
  enum class Correction : uint8_t {
    AmongThese,
    /// Folders that we do not know may lead to any file, so the one that the docs link is accepted.
    /// Where the docs give no list, the outcomes count as they stand.
    ToAnyFile,
    /// Graphs show more than pages list (see Release::listsEachFileAlone), so neither decides.
    Never,
  };

  /// One sure outcome.
  Outcomes(DocFileId target = noId) : all_{Outcome::leadingTo(target)} {}

  /// The likeliest comes first, and is always a link or a plain name.
  std::span<const Outcome> all() const { return all_; }
  DocFileId target() const { return all_.front().file; }

  bool isCertain() const { return all_.size() == 1; }
  bool hasSeveralTargets() const;
  bool mayBeUnlisted() const { return allows(Outcome::Kind::NotListed); }
  bool mayBeLeftOutOfGraphs() const { return allows(Outcome::Kind::LeftOutOfGraphs); }

  void allow(Outcome outcome);
  /// The name may mean any of the files, or Doxygen may fail to choose and leave it unlinked.
  void allowTargets(std::span<const DocFileId> files);
  /// `kind` is NotListed or LeftOutOfGraphs.
  void ruleOut(Outcome::Kind kind);
  /// Makes this target the likeliest. If there was only one, it takes that one's place.
  void prefer(DocFileId target);
  void ruleOutOtherTargets();

  Correction correction = Correction::AmongThese;

private:
  bool allows(Outcome::Kind kind) const;

  llvm::SmallVector<Outcome, 2> all_;
};

} // namespace incmap::inline doxygen
