#include "report/html/Scope.h"

#include "report/Unchecked.h"
#include "report/html/Markup.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <set>

namespace incmap::inline report {
namespace {

std::string bulleted(std::string_view heading, const std::vector<std::string>& items) {
  return items.empty()
             ? ""
             : fmt::format("<h3>{}</h3><ul><li>{}</li></ul>", heading, join(items, "</li>\n<li>"));
}

std::string linkToList(NamedList list, std::string_view text, std::vector<NamedList>& lists) {
  lists.push_back(std::move(list));
  return htmlLink(fmt::format("list?id={}", lists.size() - 1), text);
}

std::string describeBasis(const DocsBasis& basis) {
  std::string text = "The docs in " + basis.docs;
  if (!basis.version.empty())
    text += ", drawn by Doxygen " + basis.version;
  text += basis.doxyfile.empty() ? ", without a Doxyfile." : ", with " + basis.doxyfile + ".";
  if (!basis.confirmedBy.empty())
    text += fmt::format(" Doxygen {} confirmed the verdicts.", basis.confirmedBy);
  if (basis.matchedCommit)
    text += " The newest commit that they match is " + toString(*basis.matchedCommit);
  return htmlText(text);
}

std::string describeRules(const Report& report, const IsolationFindings& isolation,
                          std::vector<NamedList>& lists) {
  const std::string rules =
      linkToList({"The rules", isolation.rules}, counted(isolation.rules.size(), "rule"), lists);
  if (isolation.fromMaps)
    return rules + ", against the published graphs alone.";
  if (!report.units)
    return rules + ", against the sources alone, as no build was given.";
  NamedList units{"The units that were scanned", {}};
  std::ranges::copy(report.graph.units.ids(), std::back_inserter(units.units));
  const std::string count = counted(units.units.size(), "unit");
  return fmt::format("{}, against {} of {}.", rules, linkToList(std::move(units), count, lists),
                     htmlText(join(report.graph.builds, ", ")));
}

std::vector<std::string> whatWasChecked(const Report& report, std::vector<NamedList>& lists) {
  std::vector<std::string> items;
  if (report.docs)
    llvm::append_range(items, llvm::map_range(report.docs->bases, describeBasis));
  if (report.isolation)
    items.push_back(describeRules(report, *report.isolation, lists));
  return items;
}

std::vector<std::string> whatWasLeftOut(const Report& report, std::vector<NamedList>& lists) {
  std::vector<std::string> items;
  if (!report.docs)
    items.emplace_back(report.command == "audit" ? "The docs, as an audit checks only the rules."
                                                 : "The docs, as none were named or found.");
  if (!report.isolation)
    items.emplace_back("The isolation of components, as there are no rules.");
  std::vector<Omission> omissions = coverageOf(report);
  llvm::append_range(omissions, report.passedOver);
  for (const Omission& each : omissions)
    items.push_back(fmt::format("{}: {}",
                                linkToList({"Left out: " + each.reason, each.files},
                                           counted(each.files.size(), "file"), lists),
                                htmlText(each.reason)));
  return items;
}

/// Whether summariseUnits() made the message from the remark.
bool tellsOf(const Diagnostic& message, const Remark& remark) {
  if (remark.kind == RemarkKind::MissingHeader || remark.kind == RemarkKind::DroppedFlag)
    return message.file.empty() && llvm::is_contained(message.details, remark.text);
  return message.file == remark.file && message.line == remark.line &&
         contains(message.message, remark.text);
}

/// All that the message counts: its own list, and the units and includes behind that.
NamedList listBehind(const Diagnostic& message, const IncludeGraph& graph) {
  NamedList list{message.message, message.details};
  std::set<RemarkId> remarks;
  std::set<std::string_view> missing;
  for (const RemarkId id : graph.remarks.ids()) {
    if (!tellsOf(message, graph.remarks[id]))
      continue;
    remarks.insert(id);
    if (graph.remarks[id].kind == RemarkKind::MissingHeader)
      missing.insert(graph.remarks[id].text);
  }
  std::set<std::string_view> sources;
  for (const Unit& unit : graph.units)
    if (llvm::any_of(unit.remarks, [&](RemarkId id) { return remarks.contains(id); })) {
      list.units.push_back(graph.units.idOf(unit));
      sources.insert(graph.pathOf(unit.source));
    }
  std::erase_if(list.items, [&](const std::string& item) { return sources.contains(item); });
  if (!missing.empty())
    for (const Include& include : graph.includes)
      if (include.compiled && include.target == noId && missing.contains(include.spelling.text()))
        list.includes.push_back(graph.idOf(include));
  return list;
}

std::vector<std::string> messages(const Report& report, bool gaps, std::vector<NamedList>& lists) {
  std::vector<std::string> items;
  for (const Diagnostic& each : report.diagnostics) {
    if ((each.gap != Gap::None) != gaps)
      continue;
    items.push_back(fmt::format(
        R"(<b class="badge {0}">{0}</b> {1} {2})", toString(each.severity),
        htmlPlace(each.file, each.line),
        each.details.empty() ? htmlText(each.message)
                             : linkToList(listBehind(each, report.graph), each.message, lists)));
  }
  return items;
}

} // namespace

std::string htmlScope(const Report& report, std::vector<NamedList>& lists) {
  std::string html = R"(<section id="scope"><h2>What was checked, and what was not</h2>)";
  html += bulleted("Checked", whatWasChecked(report, lists));
  std::vector<std::string> gaps = messages(report, /*gaps=*/true, lists);
  if (const size_t count = report.count(Verdict::Unverified); count > 0)
    gaps.push_back(htmlLink("findings?kind=unverified", counted(count, "unverified graph")));
  html += bulleted("Could not be checked, so findings may be missing", gaps);
  html += bulleted("Not checked", whatWasLeftOut(report, lists));
  html += bulleted("Other messages", messages(report, /*gaps=*/false, lists));
  return html + "</section>";
}

} // namespace incmap::inline report
