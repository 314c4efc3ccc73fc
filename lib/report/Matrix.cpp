#include "report/Matrix.h"

#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline report {

std::string_view Matrix::Cell::mark() const {
  if (violations.empty())
    return "";
  return std::ranges::all_of(violations,
                             [](const Violation* each) { return each->path.isLatent(); })
             ? "?"
             : "!";
}

Matrix::Matrix(const IsolationFindings& isolation) {
  for (const Dependency& dependency : isolation.dependencies)
    cells_[{dependency.from, dependency.to}].dependency = &dependency;
  for (const Violation& violation : isolation.violations)
    if (violation.excess.empty())
      cells_[{violation.from, violation.to}].violations.push_back(&violation);
  for (const BrokenPair& pair : isolation.brokenPairs)
    cells_[{pair.from, pair.to}].cuts.push_back(&pair);
}

const Matrix::Cell& Matrix::at(const std::string& from, const std::string& to) const {
  static const Cell empty;
  const auto cell = cells_.find({from, to});
  return cell != cells_.end() ? cell->second : empty;
}

std::vector<Matrix::NamedCell> Matrix::rowOf(const std::string& from) const {
  std::vector<NamedCell> row;
  for (auto cell = cells_.lower_bound({from, ""});
       cell != cells_.end() && cell->first.first == from; ++cell)
    row.push_back({cell->first.second, &cell->second});
  return row;
}

std::string describeRelief(const CutStep& cut) {
  if (cut.frees == cut.sources)
    return "frees " + counted(cut.frees, "source");
  return fmt::format("frees {} of its {} alone", cut.frees, counted(cut.sources, "source"));
}

} // namespace incmap::inline report
