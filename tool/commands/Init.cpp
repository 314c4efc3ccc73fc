#include "draft/Draft.h"
#include "project/Root.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "tool/Commands.h"

#include <algorithm>
#include <ostream>

namespace incmap::inline tool {

ExitStatus runInit(Invocation& invocation) {
  const Options& options = invocation.options;
  const std::string root = findRoot(options, invocation.tree);
  const std::string path = options.config.empty() ? shortenPath(joinPath(root, configName),
                                                                invocation.tree.resolvedPath("."))
                                                  : options.config;
  // By the listing, which also has a symlink that leads nowhere.
  if (std::ranges::count(invocation.tree.listFolder(parentOf(path)).entries, nameOf(path),
                         &FolderEntry::name) > 0 ||
      !invocation.tree.isAbsent(path))
    fail(path, "exists, and init never overwrites a configuration; edit it, or delete it first");

  const Draft draft = draftConfig(root, {options.builds, options.docs, options.doxyfile},
                                  invocation.tree, invocation.workers);
  invocation.writeFile(path, draft.text);
  Diagnostics gaps = draft.unread;
  for (Diagnostic& unread : gaps)
    unread.gap = Gap::None; // A draft passes nothing, and check will name these again.
  if (draft.builds.empty())
    gaps.push_back(
        {Severity::Note, "found no compile_commands.json; fill in `build`, or give -p", path});
  if (draft.docs.empty())
    gaps.push_back(
        {Severity::Note, "found no Doxygen html folder; fill in `docs` to check one", path});
  std::string summary =
      fmt::format("Wrote {} with {}, {} and {}{}. Read it, then run incmap {}.", path,
                  counted(draft.builds.size(), "build"), counted(draft.docs.size(), "docs folder"),
                  counted(draft.components.size(), "component"),
                  draft.components.empty() ? "" : " (" + someOf(draft.components, 8) + ")",
                  draft.components.empty() ? "check" : "audit");
  for (const std::string& finding : draft.findings) {
    if (invocation.wantsJson())
      summary += " " + finding;
    else
      invocation.streams.out << printable(finding) << '\n';
  }
  invocation.announce(path, summary, gaps);
  return ExitStatus::Passed;
}

} // namespace incmap::inline tool
