#include "report/Matrix.h"
#include "report/formats/TextParts.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline report {
namespace {

constexpr size_t terminalWidth = 100;
constexpr size_t cellWidth = 6;

/// The start of a row, or of the heading. Maps do not tell what is compiled.
template <typename Count>
std::string sizesOf(const IsolationFindings& isolation, std::string_view name, size_t width,
                    const Count& files, const Count& uncompiled) {
  return fmt::format("{:{}}{:>6}", name, width, files) +
         (isolation.fromMaps ? "" : fmt::format("{:>14}", uncompiled));
}

std::string headingOf(const IsolationFindings& isolation, size_t width) {
  return sizesOf<std::string_view>(isolation, "", width, "files", "not compiled");
}

void writeTable(const IsolationFindings& isolation, size_t width, Console& console) {
  const Matrix matrix(isolation);
  std::string heading = "    " + headingOf(isolation, width);
  for (size_t column = 1; column <= isolation.components.size(); ++column)
    heading += fmt::format("{:>5} ", column);
  console.line(heading.substr(0, heading.size() - 1));
  size_t number = 0;
  for (const ComponentSummary& from : isolation.components) {
    std::string row =
        fmt::format("{:>2}  {}", ++number,
                    sizesOf(isolation, from.name, width, from.files.size(), from.uncompiled));
    for (const ComponentSummary& to : isolation.components) {
      const Matrix::Cell& cell = matrix.at(from.name, to.name);
      row += fmt::format("{:>5}{:1}",
                         &from == &to        ? "-"
                         : cell.count() == 0 ? "."
                                             : std::to_string(cell.count()),
                         cell.mark());
    }
    console.line(row.substr(0, row.find_last_not_of(' ') + 1));
  }
}

/// The cells that are not empty, as "gpu 12!". All that break a rule, then the largest others.
std::vector<std::string> itemsOf(const Matrix& matrix, const std::string& from,
                                 const Console& console) {
  constexpr size_t mostUnmarked = 3;
  std::vector<Matrix::NamedCell> cells = matrix.rowOf(from);
  std::ranges::stable_sort(cells, std::greater(), [](const Matrix::NamedCell& each) {
    return std::pair(!each.cell->mark().empty(), each.cell->count());
  });
  const auto unmarked = static_cast<size_t>(std::ranges::count_if(
      cells, [](const Matrix::NamedCell& each) { return each.cell->mark().empty(); }));
  const size_t hidden = unmarked - console.shown(unmarked, mostUnmarked);
  std::vector<std::string> items;
  for (const auto& [to, cell] : std::span(cells).first(cells.size() - hidden))
    items.push_back(fmt::format("{} {}{}", to, cell->count(), cell->mark()));
  if (hidden > 0)
    items.push_back(fmt::format("{} more", hidden));
  return items;
}

void writeList(const IsolationFindings& isolation, size_t width, Console& console) {
  const Matrix matrix(isolation);
  const std::string heading = headingOf(isolation, width);
  console.line(heading + "  includes");
  for (const ComponentSummary& from : isolation.components) {
    const bool fits = from.name.size() <= width;
    if (!fits)
      console.line(from.name);
    std::string row =
        sizesOf(isolation, fits ? from.name : "", width, from.files.size(), from.uncompiled);
    std::string_view separator = "  ";
    for (const std::string& item : itemsOf(matrix, from.name, console)) {
      if (separator == ", " && row.size() + item.size() + 3 > terminalWidth) {
        console.line(row + ",");
        row = std::string(heading.size(), ' ');
        separator = "  ";
      }
      row.append(std::exchange(separator, ", ")).append(item);
    }
    console.line(row);
  }
}

} // namespace

void writeMatrix(const IsolationFindings& isolation, Console& console) {
  constexpr size_t widestListedName = 28;
  size_t width = 0;
  for (const ComponentSummary& component : isolation.components)
    width = std::max(width, component.name.size());
  const bool fits =
      headingOf(isolation, width + 4).size() + (cellWidth * isolation.components.size()) <=
      terminalWidth;
  console.heading(fmt::format(
      "{} from each {}", isolation.fromMaps ? "Includes that the graphs show," : "Direct includes",
      fits ? "row to each column" : "component to the others (--all names them all)"));
  if (fits)
    writeTable(isolation, width, console);
  else
    writeList(isolation, std::min(width, widestListedName), console);
  if (!isolation.violations.empty())
    console.line("! breaks a rule, directly or through other files; ? only in a latent chain");
  console.gap();
}

} // namespace incmap::inline report
