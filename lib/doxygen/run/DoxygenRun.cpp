#include "doxygen/run/DoxygenRun.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/OutputFile.h"
#include "support/process/ChildProcess.h"
#include "support/process/Process.h"

#include <llvm/Support/FileSystem.h>

namespace incmap::inline doxygen {
namespace {

std::string inQuotes(std::string_view value) {
  return fmt::format("\"{}\"", replaceAll(value, "\"", "\\\""));
}

/// The Doxyfile's own text, and after it what replaces parts of it.
std::string configurationFor(const Doxyfile& doxyfile, const SettingOverrides& overrides,
                             const std::string& scratch, const SourceTree& tree) {
  std::string text = tree.readText(doxyfile.path, limits::settingsBytes).str() + "\n\n";
  const auto set = [&](std::string_view key, std::string_view value) {
    text += fmt::format("{} = {}\n", key, value);
  };
  for (const std::string& key : doxyfile.rewritten) {
    std::vector<std::string> values;
    std::ranges::transform(doxyfile.list(key), std::back_inserter(values), inQuotes);
    if (!key.starts_with('@'))
      set(key, join(values, " "));
  }
  for (const char* output :
       {"LATEX", "RTF", "MAN", "XML", "DOCBOOK", "PERLMOD", "SQLITE3", "AUTOGEN_DEF"})
    set(fmt::format("GENERATE_{}", output), "NO");
  for (const char* path : {"GENERATE_TAGFILE", "WARN_LOGFILE", "HHC_LOCATION", "QHG_LOCATION"})
    set(path, "");
  set("GENERATE_HTML", "YES");
  set("QUIET", "NO");
  set("OUTPUT_DIRECTORY", inQuotes(scratch));
  set("HTML_OUTPUT", "html");
  for (const auto& [key, value] : overrides)
    set(key, value);
  return text;
}

/// What Doxygen has said so far.
struct Log {
  const Workers& workers;
  std::string lastLine = {};
  std::string firstError = {};
  std::string dotError = {};
  bool finished = false;

  void add(std::string_view line) {
    constexpr std::string_view drawing = "Running dot for graph ";
    if (line.starts_with(drawing) && workers.progress)
      if (const auto counts = split(line.substr(drawing.size()), '/'); counts.size() == 2)
        workers.progress("drawing graphs", parseNumber(counts[0]).value_or(0),
                         parseNumber(counts[1]).value_or(1));
    finished |= line.starts_with("finished");
    if (dotError.empty() && contains(line, "Problems running dot"))
      dotError = line;
    if (firstError.empty() && contains(line, "error: "))
      firstError = line;
    if (!trimmed(line).empty())
      lastLine = line;
  }
};

} // namespace

std::string findDoxygen(const std::string& name, const SourceTree& tree) {
  const std::optional<std::string> path =
      findProgram(contains(name, "/") ? tree.absolutePath(name) : name);
  if (!path || !llvm::sys::fs::can_execute(*path))
    fail(name, "no such program; install Doxygen, or give its path with --doxygen");
  return tree.absolutePath(*path);
}

Doxygen::Doxygen(std::string path, const SourceTree& tree, const Workers& workers)
    : path_(std::move(path)), tree_(tree), workers_(workers) {
  std::optional<DoxygenVersion> stated;
  runChild({path_, "--version"}, "/",
           [&](std::string_view line) { stated = stated ? stated : DoxygenVersion::parse(line); });
  if (!stated)
    fail(path_,
         "gives no version for --version, so it is not Doxygen; name Doxygen with --doxygen");
  version_ = *stated;
}

Diagnostics Doxygen::compareRelease(std::optional<DoxygenVersion> docs,
                                    const std::string& location) const {
  if (!docs || *docs == version_)
    return {};
  return {{Severity::Warning,
           fmt::format("these docs were drawn by Doxygen {}, and the one that was run is {}, which "
                       "may draw other graphs; name the same release with --doxygen",
                       docs->str(), version_.str()),
           location}};
}

std::string Doxygen::draw(const Doxyfile& doxyfile, const SettingOverrides& overrides,
                          const std::string& scratch) const {
  return run(doxyfile, overrides, scratch, /*needsDot=*/true);
}

std::string Doxygen::writeDotText(const Doxyfile& doxyfile, SettingOverrides overrides,
                                  const std::string& scratch) const {
  // Doxygen has no switch for this, so it gets a `dot` that does nothing.
  if (const std::error_code error = llvm::sys::fs::create_link(
          findProgram("true").value_or("/bin/true"), joinPath(scratch, "dot")))
    fail(scratch, "cannot write here: {}; set TMPDIR to a folder that can be written",
         error.message());
  overrides["DOT_PATH"] = inQuotes(scratch);
  overrides["DOT_MULTI_TARGETS"] = overrides["USE_MATHJAX"] = "YES";
  overrides["PLANTUML_JAR_PATH"] = "";
  for (const char* key : {"DOT_CLEANUP", "CLASS_GRAPH", "COLLABORATION_GRAPH", "CALL_GRAPH",
                          "CALLER_GRAPH", "GROUP_GRAPHS", "DIRECTORY_GRAPH", "GRAPHICAL_HIERARCHY",
                          "GENERATE_LEGEND", "SEARCHENGINE", "WARN_AS_ERROR"})
    overrides[key] = "NO";
  return run(doxyfile, overrides, scratch, /*needsDot=*/false);
}

std::string Doxygen::run(const Doxyfile& doxyfile, const SettingOverrides& overrides,
                         const std::string& scratch, bool needsDot) const {
  const std::string configuration = joinPath(scratch, "Doxyfile");
  writeAtomically(configuration, configurationFor(doxyfile, overrides, scratch, tree_));
  tree_.trust().add(tree_.resolvedPath(scratch));
  Log log{workers_};
  const int status = runChild({path_, configuration}, doxyfile.runFolder,
                              [&](std::string_view line) { log.add(line); });

  const auto quote = [&](std::string line) {
    for (const auto& [name, value] : doxyfile.variables)
      for (const std::string_view word : split(value, ' '))
        line = word.size() < 4 ? line : replaceAll(line, word, "$(" + name + ")");
    constexpr size_t longest = 300;
    return shortened(line, longest);
  };
  std::string html = joinPath(scratch, "html");
  if (needsDot && !log.dotError.empty())
    fail(doxyfile.path,
         "Doxygen could not draw its graphs ({}); install Graphviz, or mend DOT_PATH",
         quote(log.dotError));
  if (status != 0 && (needsDot || !log.finished))
    fail(doxyfile.path, "Doxygen ended with status {} ({}); run it on this file in {} to see why",
         status, quote(log.firstError.empty() ? log.lastLine : log.firstError), doxyfile.runFolder);
  const auto isOutput = [](const FolderEntry& entry) {
    return isOneOf(stemOf(entry.name), {"index", "doxygen"});
  };
  if (std::ranges::none_of(tree_.listFolder(html).entries, isOutput))
    fail(path_, "wrote no pages; check that it is Doxygen");
  return html;
}

} // namespace incmap::inline doxygen
