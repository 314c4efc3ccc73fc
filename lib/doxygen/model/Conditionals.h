// Conditionals.h - Where Doxygen's preprocessor stands among #if blocks and \cond sections.
#pragma once

#include "doxygen/model/Expressions.h"

#include <algorithm>

namespace incmap::inline doxygen {

/// Within one file.
class ConditionalStack {
public:
  bool inSkippedBranch() const { return !branches_.empty() && !branches_.back().active; }
  /// Under a condition that we may have judged otherwise than Doxygen.
  bool inDoubt() const { return !branches_.empty() && branches_.back().doubtful; }
  /// Under a condition that we are sure is false.
  bool surelySkipped() const { return !branches_.empty() && branches_.back().surelySkipped; }

  void open() {
    const Branch outer = branches_.empty() ? Branch() : branches_.back();
    branches_.push_back(outer);
    outers_.push_back(outer);
    branches_.back().taken = branches_.back().surelyTaken = false;
  }

  bool isOpen() const { return !branches_.empty(); }

  void enterBranch(Decision decision) {
    Branch& branch = branches_.back();
    const Branch& outer = outers_.back();
    branch.active = outer.active && !branch.taken && decision.holds;
    branch.surelySkipped =
        outer.surelySkipped || branch.surelyTaken || (decision.sure && !decision.holds);
    branch.doubtful |= !decision.sure && !branch.surelyTaken;
    branch.taken |= decision.holds;
    branch.surelyTaken |= decision.holds && decision.sure;
  }

  bool needsDecision() const {
    return !outers_.back().surelySkipped && !branches_.back().surelyTaken;
  }

  void close() {
    branches_.pop_back();
    outers_.pop_back();
  }

private:
  struct Branch {
    bool active = true;
    bool taken = false; // This branch or an earlier one of its block.
    bool surelyTaken = false;
    bool doubtful = false;
    bool surelySkipped = false;
  };

  std::vector<Branch> branches_;
  std::vector<Branch> outers_;
};

/// Belongs to the whole input, not to one file: what a header leaves open goes on in its includer.
struct CommentState {
  struct Section {
    bool enabled = true;
    const SourceFile* openedIn = nullptr;

    bool operator==(const Section&) const = default;
  };

  std::vector<Section> sections;
  unsigned doubts = 0; // Reasons to think that Doxygen is skipping the text.

  /// The outermost section that is not enabled; null if there is none.
  const Section* skipping() const {
    const auto found = std::ranges::find(sections, false, &Section::enabled);
    return found != sections.end() ? &*found : nullptr;
  }

  bool operator==(const CommentState&) const = default;
};

} // namespace incmap::inline doxygen
