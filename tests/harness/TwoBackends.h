// TwoBackends.h - The smallest project that can break a rule.
#pragma once

#include "harness/GitProject.h"

namespace incmap::test {

/// The components a and b must be independent. a/a.c is empty, and is the one unit.
class TwoBackends : public testing::Test {
protected:
  void SetUp() override { build(); }

  void build(const std::string& flags = "", const std::string& compiler = "gcc") const {
    project.commands({compiler + " -I. " + flags + " -c a/a.c"}, "build");
  }
  void configure(const std::string& line) const { project.append(".incmap.yaml", line + "\n"); }
  int status(const std::string& options = "") const {
    return project.run("check " + options).status;
  }
  Rows violations(const std::string& fields, const std::string& options = "") const {
    return project.json("check " + options).rows("violations", fields);
  }
  static std::string leakIf(const std::string& condition) {
    return "#if " + condition + "\n" + leak + "#endif\n";
  }

  static inline const std::string leak = "#include \"b/b.h\"\n";
  GitProject project{
      {{".incmap.yaml", "version: 1\ncomponents:\n  a: { files: [a] }\n  b: { files: [b] }\n"
                        "rules:\n  - independent: [a, b]\n"},
       {"a/a.c", ""},
       {"b/b.h", "int b;\n"}}};
};

} // namespace incmap::test
