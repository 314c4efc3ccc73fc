#include "harness/MemoryProject.h"

#include "commands/compiler/Toolchain.h"
#include "support/Json.h"
#include "support/Text.h"

namespace incmap::test {

SourceTree MemoryProject::tree() const {
  llvm::json::Array entries;
  for (const std::string& line : commands)
    entries.push_back(llvm::json::Object{
        {"directory", memoryRoot}, {"command", line}, {"file", line.substr(line.rfind(' ') + 1)}});
  Files all = files;
  if (!commands.empty())
    all["compile_commands.json"] = indentedJson(std::move(entries));
  all[clangResourceFolder(SourceTree::onDisk()) + "/include/stddef.h"] = "";
  return treeOf(all, unreadable);
}

Result MemoryProject::run(const std::string& arguments) const {
  const bool scans = !isOneOf(split(arguments, ' ').front(), {"show", "diff", "init"});
  return runIncmap(scans ? arguments + " --no-cache -j1" : arguments, tree());
}

std::string configWith(const std::string& rule, const std::string& top,
                       const std::string& moreComponents) {
  return top + "components:\n  a: { files: [a] }\n  b: { files: [b] }\n" + moreComponents +
         "rules:\n  - { name: r, " + rule + " }\n";
}

} // namespace incmap::test
