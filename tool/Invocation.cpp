#include "tool/Invocation.h"

#include "report/Console.h"
#include "report/Findings.h"
#include "report/JsonParts.h"
#include "report/Summary.h"
#include "report/Unchecked.h"
#include "support/Error.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

#include <algorithm>
#include <chrono>
#include <ostream>

namespace incmap::inline tool {
namespace {

constexpr unsigned mostThreads = 256;

/// Appears once a run has taken half a second, and leaves no trace.
class ProgressLine {
public:
  explicit ProgressLine(std::ostream& terminal) : terminal_(&terminal) {}

  void operator()(std::string_view activity, size_t done, size_t total) {
    using namespace std::chrono_literals;
    const auto now = std::chrono::steady_clock::now();
    if (done == total && std::exchange(visible_, false))
      *terminal_ << "\r\x1b[K" << std::flush;
    if (done == total || now < started_ + 500ms || now < updated_ + 100ms)
      return;
    *terminal_ << fmt::format("\r{} {}/{}\x1b[K", activity, done, total) << std::flush;
    updated_ = now;
    visible_ = true;
  }

private:
  std::ostream* terminal_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point updated_ = started_;
  bool visible_ = false;
};

std::string_view environment(const char* name) {
  const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe)
  return value != nullptr ? value : "";
}

const ReportFormat& formatNamed(std::string_view name) {
  std::vector<std::string> names;
  for (const ReportFormat& format : reportFormats) {
    if (format.name == name)
      return format;
    names.emplace_back(format.name);
  }
  fail("", "unknown format '{}'; {}", name, suggestion(name, names));
}

} // namespace

WriteOptions styleFor(const Options& options, bool toTerminal) {
  WriteOptions style;
  style.colour = options.colour == "always" ||
                 (options.colour == "auto" && toTerminal && environment("NO_COLOR").empty() &&
                  environment("TERM") != "dumb");
  style.unfolded = options.all;
  style.version = INCMAP_VERSION;
  return style;
}

Invocation::Invocation(const Options& given, const Streams& givenStreams, GitView& givenGit,
                       Outputs& givenOutputs)
    : options(given), streams(givenStreams), git(givenGit), outputs(givenOutputs),
      tree(git.tree()) {
  workers.count = std::min(options.jobs != 0 ? options.jobs : availableCores(), mostThreads);
  if (streams.errIsTerminal && environment("TERM") != "dumb")
    workers.progress = ProgressLine(streams.err);
  for (const std::string& request : options.reports) {
    const size_t equals = request.find('=');
    if (equals == std::string::npos || equals + 1 == request.size())
      fail("", "--report takes FORMAT=FILE, such as sarif=incmap.sarif, not '{}'", request);
    extraReports_.emplace_back(&formatNamed(request.substr(0, equals)), request.substr(equals + 1));
  }
  const auto claim = [&](const std::string& path, const std::string& content) {
    if (streams.endsProcess || !isStandardOutput(path))
      outputs.claim(path, content);
  };
  claim(options.output, fmt::format("the {} report", options.format));
  for (const auto& [format, path] : extraReports_)
    claim(path, fmt::format("the {} report", format->name));
  if (!options.patch.empty())
    claim(options.patch, "the patch");
}

CheckRequest Invocation::checkRequest() const {
  const auto isHtml = [](const auto& report) { return report.first->name == "html"; };
  return {.base = options.base.empty() && options.staged && git.hasHead() ? "HEAD" : options.base,
          .baseGraphs = options.baseGraphs,
          .baseConfigure = options.baseConfigure,
          .blame = options.blame,
          .noBaseline = options.noBaseline,
          .doxygen = options.doxygen,
          .withDetail = options.format == "html" || std::ranges::any_of(extraReports_, isHtml)};
}

WriteOptions Invocation::style() const {
  WriteOptions chosen =
      styleFor(options, streams.outIsTerminal && isStandardOutput(options.output));
  chosen.tree = &tree;
  return chosen;
}

void Invocation::write(const std::string& path, std::string_view text) const {
  if (isStandardOutput(path))
    streams.out << text;
  else if (path == "/dev/stderr")
    streams.err << text;
  else
    writeFile(path, text);
}

void Invocation::writeFile(const std::string& path, std::string_view text) const {
  outputs.write(path, text);
}

void Invocation::warn(const Diagnostics& diagnostics) const {
  const WriteOptions errorStyle = styleFor(options, streams.errIsTerminal);
  Console console(errorStyle);
  console.diagnostics(diagnostics);
  streams.err << console.text();
}

void Invocation::say(const std::string& step) const {
  streams.err << "incmap: " << printable(step) << '\n' << std::flush;
}

void Invocation::announce(const std::string& path, const std::string& message,
                          const Diagnostics& diagnostics) const {
  if (wantsJson()) {
    streams.out << jsonDocument(
        options.command,
        llvm::json::Object{{"path", jsonText(path)}, {"summary", jsonText(message)}}, diagnostics);
    return;
  }
  warn(diagnostics);
  streams.out << printable(message) << '\n';
}

ExitStatus Invocation::publish(const Report& report) const {
  WriteOptions plain = styleFor(options, false);
  plain.tree = &tree;
  for (const auto& [format, path] : extraReports_)
    write(path, format->write(report, plain));
  emit(formatNamed(options.format).write(report, style()));
  if (options.format == "gitlab") {
    warn(report.diagnostics);
    if (const std::string coverage = describeCoverage(report); !coverage.empty())
      warn({{Severity::Note, coverage}});
  }
  if (!isStandardOutput(options.output)) // So that a log says why the job failed.
    streams.err << printable(summaryOf(report)) << '\n';
  return report.status();
}

void Invocation::onCacheProblem(const std::string& problem) {
  if (!std::exchange(hasWarnedOfCache_, true))
    warn({{Severity::Warning, problem}});
}

void Invocation::onScan(const ScanEffort& effort) {
  if (!options.stats)
    return;
  std::ostream& err = streams.err;
  err << fmt::format("units: {} cached, {} replayed, {} preprocessed\n", effort.cached, effort.fast,
                     effort.full);
  std::vector<std::pair<Obstacle, size_t>> causes(effort.obstacles.begin(), effort.obstacles.end());
  std::ranges::stable_sort(causes, std::greater(), &std::pair<Obstacle, size_t>::second);
  for (const auto& [cause, units] : causes)
    err << fmt::format("  {}{} preprocessed for {}\n", leadOf(cause.file, cause.line),
                       counted(units, "unit"), cause.what);
}

void Invocation::onSearch(size_t files, size_t lexed) {
  if (options.stats)
    streams.err << fmt::format("files: {} searched for includes, {} of them anew\n", files, lexed);
}

void Invocation::onGraph(const IncludeGraph& graph, const std::string& root) {
  outputs.noteRead(graph, root);
}

} // namespace incmap::inline tool
