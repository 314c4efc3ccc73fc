#include "git/GitCommand.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Text.h"
#include "support/process/Process.h"

namespace incmap::inline git {
namespace {

/// A hook runs with variables that name its own repository and index, which would mislead git in
/// any other, such as a submodule. Those that pass settings stay, for safe.directory.
std::vector<std::string> gitEnvironment(const std::string& index) {
  std::vector<std::string> variables{"GIT_NO_LAZY_FETCH=1",
                                     "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0",
                                     "GIT_LITERAL_PATHSPECS=1", "LC_ALL=C"};
  for (const std::string& variable : ownEnvironment())
    if (variable.starts_with("GIT_CONFIG_") ||
        !(variable.starts_with("GIT_") || variable.starts_with("LC_ALL=")))
      variables.emplace_back(variable);
  if (!index.empty())
    variables.push_back("GIT_INDEX_FILE=" + index);
  return variables;
}

std::string complaintIn(std::string_view errors) {
  std::string_view cause;
  for (const std::string_view line : recordsOf(errors, '\n'))
    if (cause.empty() || line.starts_with("fatal: "))
      cause = line;
  return replaceAll(cause, "fatal: ", "");
}

} // namespace

std::unique_ptr<ChildProcess> startGit(const std::string& top,
                                       const std::vector<std::string>& arguments,
                                       std::optional<std::string> input, const std::string& index) {
  const std::optional<std::string> git = findProgram("git", top);
  if (!git)
    fail("", "reading a revision needs git, which is not on the PATH; install it");
  // Older releases take any value of the monitor but the empty one for a program's name.
  std::vector<std::string> words{*git, "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"};
  llvm::append_range(words, arguments);
  return std::make_unique<ChildProcess>(
      std::move(words),
      ChildOptions{.folder = top, .environment = gitEnvironment(index), .input = std::move(input)});
}

GitAnswer runGit(const std::string& top, const std::vector<std::string>& arguments,
                 const std::string& input, const std::string& index) {
  const std::unique_ptr<ChildProcess> git = startGit(top, arguments, input, index);
  GitAnswer answer;
  answer.out = git->read();
  answer.status = git->finish();
  answer.complaint = complaintIn(git->errors());
  return answer;
}

std::vector<std::string_view> recordsOf(std::string_view out, char separator) {
  std::vector<std::string_view> records = split(out, separator);
  if (!records.empty() && records.back().empty())
    records.pop_back();
  return records;
}

} // namespace incmap::inline git
