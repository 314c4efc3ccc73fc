// Matrix.h - What the findings say about each pair of components, for the audit.
#pragma once

#include "isolation/IsolationFindings.h"

#include <map>

namespace incmap::inline report {

/// Refers to the findings.
class Matrix {
public:
  struct Cell {
    const Dependency* dependency = nullptr;
    std::vector<const Violation*> violations;
    std::vector<const BrokenPair*> cuts;

    size_t count() const { return dependency != nullptr ? dependency->includes.size() : 0; }
    /// "!" if a rule is broken, "?" if only latently, else empty.
    std::string_view mark() const;
  };

  struct NamedCell {
    std::string_view to;
    const Cell* cell;
  };

  explicit Matrix(const IsolationFindings& isolation);

  const Cell& at(const std::string& from, const std::string& to) const;
  /// The cells that hold anything, by name. A rule may forbid something that is no component.
  std::vector<NamedCell> rowOf(const std::string& from) const;

private:
  std::map<std::pair<std::string, std::string>, Cell> cells_;
};

/// "frees 14 sources"
std::string describeRelief(const CutStep& cut);

} // namespace incmap::inline report
