// Invocation.h - One run of a command: its options, its threads, and where its output goes.
#pragma once

#include "check/Check.h"
#include "report/formats/Writers.h"
#include "tool/Options.h"
#include "tool/Outputs.h"
#include "tool/Run.h"

#include <llvm/Support/BuryPointer.h>

namespace incmap::inline tool {

WriteOptions styleFor(const Options& options, bool toTerminal);

class Invocation : public Listener {
public:
  Invocation(const Options& given, const Streams& givenStreams, GitView& givenGit,
             Outputs& givenOutputs);

  bool wantsJson() const { return options.format == "json"; }
  CheckRequest checkRequest() const;
  Services services() { return {workers, git, *this}; }
  /// For the main output.
  WriteOptions style() const;

  /// To -o, or to standard output.
  void emit(std::string_view text) const { write(options.output, text); }
  /// Replaces a file on disk.
  void writeFile(const std::string& path, std::string_view text) const;
  /// To standard error, for outputs that have no room for them.
  void warn(const Diagnostics& diagnostics) const;
  /// Tells standard error of a slow step.
  void say(const std::string& step) const;
  /// For commands whose product is a file: one line, or a JSON object that names the file.
  void announce(const std::string& path, const std::string& message,
                const Diagnostics& diagnostics) const;
  /// Writes every format that was asked for.
  ExitStatus publish(const Report& report) const;
  /// Leaves it to the system if the process is about to end. To free a large graph piece by piece
  /// takes a twentieth of a warm check.
  template <typename T>
  void discard(std::unique_ptr<T> done) const {
    if (streams.endsProcess)
      llvm::BuryPointer(std::move(done));
  }

  void onCacheProblem(const std::string& problem) override;
  void onScan(const ScanEffort& effort) override;
  void onSearch(size_t files, size_t lexed) override;
  void onGraph(const IncludeGraph& graph, const std::string& root) override;

  const Options& options;
  const Streams& streams;
  GitView& git;
  Outputs& outputs;
  const SourceTree& tree; // That of `git`.
  Workers workers;

private:
  void write(const std::string& path, std::string_view text) const;

  std::vector<std::pair<const ReportFormat*, std::string>> extraReports_;
  bool hasWarnedOfCache_ = false;
};

} // namespace incmap::inline tool
