// Each recipe of the manual passes a sound project, and fails the include that it is there for.
#include "harness/MemoryProject.h"

#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::test {
namespace {

std::string lineIncluding(const std::string& header) {
  return "#include <" + header + ">\n";
}

MemoryProject soundProject() {
  const auto header = [](const std::string& text = "") { return "#pragma once\n" + text; };
  return {{{"include/acme.h", header()},
           {"src/app/app.cpp", lineIncluding("net/net.h") + lineIncluding("app/app.h")},
           {"src/app/app.h", header()},
           {"src/app/api/app.h", header()},
           {"src/net/net.h", header(lineIncluding("base/base.h"))},
           {"src/net/net.cpp", lineIncluding("net/net.h") + lineIncluding("net/impl/tls.h")},
           {"src/net/impl/tls.h", header("#ifdef TLS\n#include <openssl/ssl.h>\n#endif\n")},
           {"src/base/base.h", header()},
           {"src/base/base-inl.h", header()},
           {"src/base/base.cpp", lineIncluding("base/base.h") + lineIncluding("base/base-inl.h")},
           {"docs/design.md", "```mermaid\ngraph TD\napp --> net --> base\n```\n"},
           {"build/targets.dot", "digraph { node0 [label=app]; node1 [label=net]; node2 "
                                 "[label=base]; node0 -> node1; node1 -> node2 }\n"}},
          {"clang++ -Isrc -c src/app/app.cpp", "clang++ -Isrc -c src/net/net.cpp",
           "clang++ -Isrc -c src/base/base.cpp"}};
}

TEST(Recipes, CatchWhatTheyPromise) {
  const std::map<std::string_view, std::pair<std::string, std::string>> leaks{
      {"No cycles between source files", {"src/base/base.cpp", "net/net.h"}},
      {"No cycles between headers", {"src/base/base.h", "net/net.h"}},
      {"A plain header includes no inline header", {"src/net/net.h", "base/base-inl.h"}},
      {"A public header includes no internal one", {"include/acme.h", "base/base.h"}},
      {"No loops between folders, and `impl/` stays in its module",
       {"src/app/app.cpp", "net/impl/tls.h"}},
      {"Layers that public headers are exempt from", {"src/net/net.cpp", "app/app.h"}},
      {"A list of what each folder may use", {"src/base/base.cpp", "net/net.h"}},
      {"A hub header must not reach a subtree", {"src/base/base.h", "net/net.h"}},
      {"Only one module names a third party's headers", {"src/app/app.cpp", "openssl/ssl.h"}},
      {"Includes agree with the link libraries", {"src/base/base.cpp", "net/net.h"}},
      {"The diagram in the design document is true", {"src/net/net.cpp", "app/app.h"}}};
  const std::string page(
      SourceTree::onDisk().readText(FIXTURES_DIR "/../../docs/recipes.md", limits::settingsBytes));
  size_t tried = 0;
  for (const llvm::StringRef section : llvm::split(page, "\n## ")) {
    const std::string_view recipe = between(section, "```yaml\n", "```");
    if (recipe.empty())
      continue;
    const std::string_view heading = section.split('\n').first;
    SCOPED_TRACE(heading);
    MemoryProject project = soundProject();
    project.files[".incmap.yaml"] = recipe;
    if (contains(recipe, "to: api"))
      project.files["src/net/net.cpp"] += lineIncluding("app/api/app.h");
    const Result sound = project.json("check");
    EXPECT_EQ(sound.status, 0) << sound;
    EXPECT_THAT(sound.rows("diagnostics", "severity"), Each("note")) << sound;

    const auto& [file, header] = leaks.at(heading);
    project.files[file] += lineIncluding(header);
    const Result leaky = project.json("check");
    EXPECT_EQ(leaky.status, 1) << leaky;
    EXPECT_THAT(leaky.rows("violations", "severity"), Contains("error")) << leaky;
    ++tried;
  }
  EXPECT_EQ(tried, leaks.size());
}

} // namespace
} // namespace incmap::test
