#include "harness/Project.h"

#include "support/Json.h"
#include "support/Text.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace incmap::test {

namespace fs = std::filesystem;
namespace json = llvm::json;

Project::Project(const Files& files)
    : scratch((fs::canonical(fs::temp_directory_path()) / "incmap-test-XXXXXX").string()) {
  if (::mkdtemp(scratch.data()) == nullptr)
    throw std::runtime_error("cannot make " + scratch);
  root = scratch + "/project";
  fs::create_directory(root);
  workingFolder = root;
  for (const auto& [path, text] : files)
    write(path, text);
}

Project::~Project() {
  std::error_code ignored;
  fs::remove_all(scratch, ignored);
}

void Project::write(const std::string& path, const std::string& text) const {
  const fs::path file = fs::path(root) / path;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
}

void Project::append(const std::string& path, const std::string& text) const {
  write(path, read(path) + text);
}

std::string Project::read(const std::string& path) const {
  std::ostringstream text;
  const std::ifstream file(fs::path(root) / path, std::ios::binary);
  EXPECT_TRUE(file.is_open()) << path;
  text << file.rdbuf();
  return text.str();
}

void Project::shell(const std::string& command) const {
  const std::string log = scratch + "/log";
  const std::string line = "cd '" + root + "' && (" + command + ") >'" + log + "' 2>&1";
  // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe)
  if (std::system(line.c_str()) != 0)
    throw std::runtime_error("failed: " + command + "\n" + read(log));
}

bool Project::exists(const std::string& path) const {
  return fs::exists(fs::path(root) / path);
}

void Project::copySample() const {
  fs::copy(SAMPLES_DIR "/tinynn", root, fs::copy_options::recursive);
}

void Project::commands(const std::vector<std::string>& lines, const std::string& folder) const {
  json::Array entries;
  for (const std::string& line : lines)
    entries.push_back(json::Object{
        {"directory", root}, {"command", line}, {"file", line.substr(line.rfind(' ') + 1)}});
  write(folder + "/compile_commands.json", indentedJson(std::move(entries)));
}

void Project::doxygen(const std::string& settings) const {
  write("Doxyfile",
        "INPUT = src\nRECURSIVE = YES\nEXTRACT_ALL = YES\nHAVE_DOT = YES\nGENERATE_LATEX = NO\n"
        "GENERATE_LEGEND = NO\nDIRECTORY_GRAPH = NO\nDOT_MULTI_TARGETS = YES\n" +
            settings + "\n");
  shell("doxygen");
}

Result Project::run(const std::string& arguments) const {
  const bool takesCache =
      isOneOf(split(arguments, ' ').front(),
              {"check", "audit", "why", "cut", "graph", "scan", "baseline", "refresh"}) &&
      !contains(arguments, "--cache-dir");
  return runIncmap(takesCache ? arguments + " --cache-dir '" + scratch + "/cache'" : arguments,
                   SourceTree::onDisk(workingFolder, clock));
}

Rows Project::edges(const std::string& arguments) const {
  const Result fast = json("graph --no-cache " + arguments);
  EXPECT_NE(fast.status, 2) << fast;
  EXPECT_EQ(fast.out, json("graph --no-cache --full-preprocess " + arguments).out);
  Rows compiled;
  const Rows starts = fast.rows("edges", "file");
  const Rows lines = fast.rows("edges", "line");
  const Rows targets = fast.rows("edges", "target");
  const Rows isCompiled = fast.rows("edges", "compiled");
  for (size_t edge = 0; edge < starts.size(); ++edge)
    if (isCompiled[edge] == "true")
      compiled.push_back(starts[edge] + ":" + lines[edge] + " " + targets[edge]);
  return compiled;
}

Rows Project::outOfDate(const std::string& arguments) const {
  const Result result = json("check " + arguments);
  EXPECT_NE(result.status, 2) << result;
  Rows graphs = result.rows("graphs", "verdict file kind");
  std::erase_if(graphs, [](const std::string& row) { return row.starts_with("fresh"); });
  EXPECT_EQ(graphs.empty(), result.status == 0) << result;
  return graphs;
}

Files Project::snapshot() const {
  Files files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root))
    files[entry.path()] = entry.is_regular_file() ? read(entry.path()) : "";
  return files;
}

} // namespace incmap::test
