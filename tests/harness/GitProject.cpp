#include "harness/GitProject.h"

#include "support/Text.h"

#include <filesystem>

namespace incmap::test {

GitProject::GitProject(const Files& files) : Project(files) {
  write("../gitconfig", "[user]\nname = Test\nemail = test@example.org\n[protocol \"file\"]\n"
                        "allow = always\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n");
  write(".gitignore", "/build/\n");
  sh("git init -q");
}

std::string GitProject::sh(const std::string& command) const {
  shell(fmt::format(
      "export GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL='{0}/gitconfig'; ({1}) >'{0}/out'", scratch,
      command));
  std::string out = read(scratch + "/out");
  if (out.ends_with('\n'))
    out.pop_back();
  return out;
}

std::string GitProject::commit(const std::string& message) const {
  return sh("git add -A && git commit -q --allow-empty -m '" + message + "' && git rev-parse HEAD");
}

void GitProject::replace(const std::string& path, const std::string& from,
                         const std::string& to) const {
  ASSERT_THAT(read(path), HasSubstr(from));
  write(path, replaceAll(read(path), from, to));
}

void GitProject::configure(const std::string& flags) const {
  Rows lines;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root + "/src"))
    if (entry.path().extension() == ".cpp")
      lines.push_back(
          fmt::format("c++ {} -c {}", flags, entry.path().lexically_relative(root).string()));
  std::ranges::sort(lines);
  commands(lines, "build");
}

Files leakyBackends() {
  return {{".incmap.yaml", "version: 1\ncomponents:\n  cl: { files: [src/cl] }\n"
                           "  neon: { files: [src/neon] }\n  common: { files: [src/common] }\n"
                           "rules:\n  - name: isolated\n    independent: [cl, neon]\n"},
          {"src/common/Utils.h",
           "#ifndef UTILS_H\n#define UTILS_H\n#if defined(CL)\n"
           "#include \"cl/Reduce.h\"\n#endif\nint clamp(int value);\n#endif\n"},
          {"src/cl/Reduce.h", "#pragma once\nint reduce(int* values);\n"},
          {"src/cl/Add.h", "#pragma once\nint add(int left, int right);\n"},
          {"src/cl/All.h", "#pragma once\n#include \"Add.h\"\n#include \"Reduce.h\"\n"},
          {"src/cl/Backend.cpp", "#include \"All.h\"\n"},
          {"src/neon/Conv.cpp", "#include \"common/Utils.h\"\nvoid convolve() {}\n"},
          {"src/neon/Pool.cpp", "#include \"common/Utils.h\"\nvoid pool() {}\n"},
          {"src/neon/Relu.cpp", "// Needs nothing.\nvoid relu() {}\n"}};
}

} // namespace incmap::test
