// Objections.h - Whether an added include would undo what a removal is for.
//
// It would if the file that loses the include came to reach the same header again, or a component
// that it had left. It also would if it broke a rule, which the rules themselves are asked, on the
// graph as the patch would leave it.
#pragma once

#include "cut/CutFindings.h"
#include "isolation/Policy.h"

#include <set>

namespace incmap::inline cut {

struct AddedInclude {
  Addition addition;
  FileId target = noId; // noId for a header that the graph does not hold.
  unsigned line = 0;

  /// An objection, as the reason why a removal is needed.
  std::string consequence(const std::string& clause) const {
    return addition.file + " needs " + addition.written() + ", so " + clause;
  }
};

class Objections {
public:
  Objections(const IncludeGraph& graph, const Policy& policy)
      : graph_(graph), policy_(policy), ownership_(assignOwners(graph, policy)) {}

  /// Says which includes the patch removes by now.
  void remove(IdVector<IncludeId, bool> isRemoved) { isRemoved_ = std::move(isRemoved); }

  /// Each of these is a clause such as "it would break the rule x", or empty for no objection.
  std::string toReturn(const std::vector<IncludeId>& removal, const AddedInclude& added) const;
  std::vector<std::string> byRules(const std::vector<AddedInclude>& added) const;

private:
  /// A rule, the components, the directive and its target, and a source that follows it.
  using Breach = std::array<std::string, 6>;

  /// The start included, and by no removed include.
  FileSet reachOf(FileId start) const;
  std::set<Breach> breachesWith(std::span<const AddedInclude> added) const;
  void narrow(std::span<const AddedInclude> added, std::span<std::string> objections,
              const std::set<Breach>& standing) const;

  const IncludeGraph& graph_;
  const Policy& policy_;
  Ownership ownership_;
  IdVector<IncludeId, bool> isRemoved_;
};

} // namespace incmap::inline cut
