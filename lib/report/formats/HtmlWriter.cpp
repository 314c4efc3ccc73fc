// One page with everything inline. It reads without its script, which only filters and reveals.
#include "report/ChangeSummary.h"
#include "report/Findings.h"
#include "report/Matrix.h"
#include "report/Unchecked.h"
#include "report/formats/Html.h"
#include "report/formats/Writers.h"
#include "support/Path.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap {
namespace {

constexpr size_t mostFindings = 500;
constexpr size_t mostDrawings = 50;
constexpr size_t mostChainsInACell = 20;
constexpr size_t mostRows = 10'000;

std::string leftOut(size_t total, size_t most, std::string_view noun) {
  if (total <= most)
    return "";
  return fmt::format(
      R"(<p class="muted">Left out {}; <code>--format json</code> has them all.</p>)",
      counted(total - most, noun));
}

template <typename T>
std::span<const T> firstOf(const std::vector<T>& items, size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

std::string list(const std::vector<std::string>& items, std::string_view noun) {
  std::string html = "<ul>";
  for (const std::string& item : firstOf(items, mostFindings))
    html += "<li>" + htmlText(item) + "</li>";
  return html + "</ul>" + leftOut(items.size(), mostFindings, noun);
}

class Page {
public:
  Page(const Report& report, const WriteOptions& options)
      : report_(report), options_(options), sources_(*options.tree, report.root) {}

  std::string write() {
    std::string verdict(toString(report_.status()));
    verdict[0] = llvm::toUpper(verdict[0]);
    std::vector<Finding> findings = findingsToRead(report_, options_.unfolded);
    const auto firstNote = std::ranges::find(findings, Severity::Note, &Finding::severity);
    const std::vector<Finding> notes(firstNote, findings.end());
    findings.erase(firstNote, findings.end());

    std::string body =
        fmt::format(R"(<header class="{}"><h1>incmap: {}</h1><p>{}</p></header><main>)",
                    lowerCase(verdict), verdict, htmlText(summaryOf(report_)));
    if (!findings.empty())
      body += "<section><h2>What to fix first</h2>" + cards(findings) + "</section>";
    for (const ChangeSection& section : sectionsOfChange(report_))
      body += fmt::format("<section><h2>{}</h2>{}</section>", section.title,
                          list(section.lines, "line"));
    if (report_.isolation)
      body += matrix(*report_.isolation);
    if (!notes.empty() || !report_.diagnostics.empty())
      body += "<section><h2>Notes</h2>" + messages() +
              (notes.empty() ? ""
                             : fmt::format("<details><summary>{}</summary>{}</details>",
                                           counted(notes.size(), "note"), cards(notes))) +
              "</section>";
    body += coverage();
    if (report_.docs)
      body += graphTable(report_.docs->graphs);
    return fmt::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
                       "<title>incmap: {}</title>\n<style>{}</style></head>\n<body>{}</main>"
                       "<footer>incmap {}</footer>\n<script>{}</script></body></html>\n",
                       verdict, reportStyle, body, htmlText(options_.version), reportScript);
  }

private:
  std::string step(const Step& step, std::string_view remark = "") {
    const std::string source = sources_.at(step.file, step.line);
    return fmt::format(
        R"(<li><span class="place">{}</span> <code>{}</code>{}{}</li>)",
        htmlText(locationOf(step.file, step.line)), htmlText(source.empty() ? step.target : source),
        step.condition.empty()
            ? ""
            : fmt::format(R"( <span class="muted">when {}</span>)", htmlText(step.condition)),
        remark.empty() ? "" : fmt::format(" <b>{}</b>", remark));
  }

  std::string chain(const std::vector<Step>& steps) {
    std::string html = R"(<ol class="chain">)";
    for (const Step& each : steps)
      html += step(each);
    return html + "</ol>";
  }

  std::string cards(const std::vector<Finding>& findings) {
    std::string html;
    for (const Finding& finding : firstOf(findings, mostFindings)) {
      html += fmt::format(
          R"(<article class="{0}"><h3><span class="badge">{0}</span> {1} <span class="muted">{2}</span></h3>)",
          toString(finding.severity), htmlText(finding.message), htmlText(finding.rule));
      const bool hasChain = finding.violation != nullptr && !finding.violation->path.chain.empty();
      html += chain(hasChain ? finding.violation->path.chain
                             : std::vector<Step>{{finding.file, finding.line, "", "", ""}});
      for (const std::string& detail : finding.details)
        html += "<p>" + htmlText(detail) + "</p>";
      if (finding.cause != nullptr) {
        ++figures_;
        html += htmlFigure(finding.cause->excerpt, figures_, figures_ <= mostDrawings);
      }
      html += "</article>\n";
    }
    return html + leftOut(findings.size(), mostFindings, "finding");
  }

  std::string panel(const Matrix::Cell& cell, const std::string& title) {
    std::string html = "<h3>" + title + "</h3>";
    for (const BrokenPair* pair : cell.cuts) {
      html += fmt::format(R"(<h4>To cut, for {}</h4><ul class="chain">)", htmlText(pair->rule));
      for (const CutStep& cut : firstOf(pair->cut, mostChainsInACell))
        html += step(cut.step, pair->compiled ? describeRelief(cut) : "");
      html += "</ul>" + leftOut(pair->cut.size(), mostChainsInACell, "include");
    }
    for (const Violation* violation : firstOf(cell.violations, mostChainsInACell)) {
      const NamedChain& path = violation->path;
      html += fmt::format("<h4>Chain that breaks {}{}</h4><p>{}</p>{}", htmlText(violation->rule),
                          violation->baselined ? " (in the baseline)" : "",
                          htmlText(path.compiled
                                       ? circumstancesOf(path, true)
                                       : someOf(path.sources) + " reaches " + path.entry.target),
                          chain(path.chain));
    }
    html += leftOut(cell.violations.size(), mostChainsInACell, "chain");
    if (cell.dependency != nullptr && cell.violations.empty())
      html +=
          fmt::format("<h4>{} of {}</h4>{}", cell.dependency->examples.size(),
                      counted(cell.count(), "direct include"), chain(cell.dependency->examples));
    return html;
  }

  std::string matrix(const IsolationFindings& isolation) {
    const Matrix cells(isolation);
    std::vector<ComponentSummary> components = isolation.components;
    std::erase_if(components,
                  [](const ComponentSummary& component) { return component.files == 0; });
    std::string table =
        R"(<tr><th scope="col">From</th><th scope="col">Files</th><th scope="col">Not compiled</th>)";
    for (const ComponentSummary& to : components)
      table += fmt::format(R"(<th scope="col">{}</th>)", htmlText(to.name));
    std::string panels;
    size_t id = 0;
    for (const ComponentSummary& from : components) {
      table += fmt::format(R"(</tr><tr><th scope="row">{}</th><td>{}</td><td>{}</td>)",
                           htmlText(from.name), from.files,
                           isolation.fromMaps ? "" : std::to_string(from.uncompiled));
      for (const ComponentSummary& to : components) {
        const Matrix::Cell& cell = cells.at(from.name, to.name);
        if (cell.count() == 0 && cell.violations.empty()) {
          table += &from == &to ? R"(<td class="self"></td>)" : "<td></td>";
          continue;
        }
        const std::string title = htmlText(from.name + " to " + to.name);
        const std::string_view state = cell.violations.empty() ? "allowed"
                                       : cell.mark() == "!"    ? "broken"
                                                               : "latent";
        table += fmt::format(
            R"(<td><button class="{0}" aria-expanded="false" aria-controls="cell{1}" aria-label="{2}: {3} direct, {0}">{3} {4}</button></td>)",
            state, ++id, title, cell.count(), cell.mark());
        panels +=
            fmt::format("<article id=\"cell{}\" hidden>{}</article>\n", id, panel(cell, title));
      }
    }
    return fmt::format(
        R"(<section><h2>Components</h2><p class="muted">Direct includes from each row to each column. )"
        "! breaks a rule, directly or through other files; ? only in a latent chain. Choose a cell "
        "for its chains.</p>"
        R"(<div class="scroll"><table id="matrix">{}</tr></table></div><div aria-live="polite">{}</div></section>)",
        table, panels);
  }

  std::string messages() const {
    std::string html = "<ul>";
    for (const Diagnostic& each : firstOf(report_.diagnostics, mostFindings))
      html += fmt::format("<li><b>{}:</b> {}</li>", toString(each.severity),
                          htmlText(leadOf(each.file, each.line) + each.message));
    return html + "</ul>" + leftOut(report_.diagnostics.size(), mostFindings, "message");
  }

  std::string coverage() const {
    std::string html;
    for (const Omission& each : coverageOf(report_)) {
      html += fmt::format("<details><summary>{}: {}</summary>{}</details>",
                          counted(each.files.size(), "file"), htmlText(each.reason),
                          list(each.files, "file"));
    }
    return html.empty() ? html : "<section><h2>Left out</h2>" + html + "</section>";
  }

  std::string graphTable(const std::vector<GraphVerdict>& graphs) const {
    std::vector<const GraphVerdict*> rows;
    rows.reserve(graphs.size());
    for (const GraphVerdict& graph : graphs)
      rows.push_back(&graph);
    std::ranges::stable_sort(rows, {}, [](const GraphVerdict* row) {
      return std::pair(row->verdict == Verdict::Fresh, row->file);
    });
    std::string html =
        R"(<section><h2>Graphs</h2><p><label>Search <input id="search" type="search" placeholder="file, verdict or evidence"></label> )"
        R"(<span id="matches" class="muted" role="status"></span></p><table id="graphs"><thead><tr><th>File</th><th>Graph</th>)"
        "<th>Verdict</th><th>Evidence</th><th>Reason</th></tr></thead><tbody>\n";
    for (const GraphVerdict* row : firstOf(rows, mostRows)) {
      std::string file = htmlText(row->file.empty() ? row->path : row->file);
      if (!row->page.empty() && !report_.isInGitOnly(row->page))
        file = fmt::format(
            R"(<a href="{}">{}</a>)",
            percentEncoded(relativePath(joinPath(report_.root, row->page), options_.outputFolder)),
            file);
      html += fmt::format("<tr><td>{0}</td><td>{1}</td><td "
                          "class=\"{2}\">{2}{3}</td><td>{4}</td><td>{5}</td></tr>\n",
                          file, toString(row->kind), toString(row->verdict),
                          row->baselined ? " (baseline)" : "", toString(row->evidence),
                          htmlText(row->reason + describeSides(row->nodes)));
    }
    return html + "</tbody></table>" + leftOut(rows.size(), mostRows, "row") + "</section>";
  }

  const Report& report_;
  const WriteOptions& options_;
  SourceLines sources_;
  size_t figures_ = 0;
};

} // namespace

std::string writeHtml(const Report& report, const WriteOptions& options) {
  return Page(report, options).write();
}

} // namespace incmap
