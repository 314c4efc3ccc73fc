#include "support/Process.h"

#include "support/Limits.h"
#include "support/OutputFile.h"
#include "support/SourceTree.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

#include <array>

namespace incmap {

std::optional<std::string> findProgram(const std::string& name) {
  if (name.empty())
    return std::nullopt;
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (!path || !llvm::sys::fs::is_regular_file(*path))
    return std::nullopt;
  return std::move(*path);
}

std::optional<ProcessOutput> runProgram(const std::vector<std::string>& arguments,
                                        std::string_view input) {
  constexpr unsigned timeoutSeconds = 60;
  std::array<std::string, 3> streams;
  std::array<llvm::FileRemover, 3> removers;
  for (size_t i = 0; i < streams.size(); ++i) {
    llvm::SmallString<128> path;
    if (llvm::sys::fs::createTemporaryFile("incmap", "txt", path))
      return std::nullopt;
    streams[i] = path.str();
    removers[i].setFile(path);
  }
  writeAtomically(streams[0], input);
  const std::vector<llvm::StringRef> words(arguments.begin(), arguments.end());
  const std::array<std::optional<llvm::StringRef>, 3> redirects{streams[0], streams[1], streams[2]};
  if (llvm::sys::ExecuteAndWait(words.front(), words, std::nullopt, redirects, timeoutSeconds) != 0)
    return std::nullopt;
  const SourceTree disk = SourceTree::onDisk();
  return ProcessOutput{disk.readBytes(streams[1], limits::settingsBytes).str(),
                       disk.readBytes(streams[2], limits::settingsBytes).str()};
}

} // namespace incmap
