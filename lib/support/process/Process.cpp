#include "support/process/Process.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

namespace incmap {

std::vector<std::string> programFolders(const std::string& checkout) {
  std::vector<std::string> folders;
  for (const std::string path = llvm::sys::Process::GetEnv("PATH").value_or("");
       const std::string_view folder : split(path, ':')) {
    llvm::SmallString<128> real;
    if (isAbsolute(folder) && (checkout.size() <= 1 || llvm::sys::fs::real_path(folder, real) ||
                               !isUnder(real.str(), checkout)))
      folders.emplace_back(folder);
  }
  return folders;
}

std::optional<std::string> findProgram(const std::string& name, const std::string& checkout) {
  const std::vector<std::string> folders = programFolders(checkout);
  if (name.empty() || (folders.empty() && !contains(name, "/"))) // LLVM would search all of PATH.
    return std::nullopt;
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(
      name, std::vector<llvm::StringRef>(folders.begin(), folders.end()));
  if (!path || !llvm::sys::fs::is_regular_file(*path))
    return std::nullopt;
  return std::move(*path);
}

} // namespace incmap
