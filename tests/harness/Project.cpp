#include "harness/Project.h"

#include "scan/commands/CompileDatabase.h"
#include "support/Json.h"
#include "support/Text.h"
#include "tool/Run.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace incmap::test {
namespace {

namespace fs = std::filesystem;
namespace json = llvm::json;

const json::Value& at(const json::Value& top, std::string_view path) {
  const json::Value* value = &top;
  for (const std::string_view key : split(path, '.')) {
    const json::Array* array = value->getAsArray();
    const json::Object* object = value->getAsObject();
    if (key.empty())
      continue;
    if (const size_t index = parseNumber(key).value_or(-1); array != nullptr)
      value = index < array->size() ? &(*array)[index] : nullptr;
    else
      value = object != nullptr ? object->get(key) : nullptr;
    if (value == nullptr)
      throw std::runtime_error("no " + std::string(path) + " in " + compactJson(top));
  }
  return *value;
}

std::string plain(const json::Value& value) {
  const auto text = value.getAsString();
  return text ? text->str() : replaceAll(compactJson(value), "\"", "");
}

json::Value parsed(const Result& result) {
  llvm::Expected<json::Value> value = json::parse(result.out);
  if (!value)
    throw std::runtime_error(llvm::toString(value.takeError()) + ": " + result.out + result.err);
  return *value;
}

} // namespace

Rows Result::rows(const std::string& list, const std::string& fields) const {
  const json::Value top = parsed(*this);
  Rows all;
  for (const json::Value& item : *at(top, list).getAsArray()) {
    Rows cells;
    for (const std::string_view field : split(fields, ' '))
      cells.push_back(plain(at(item, field)));
    all.push_back(join(cells, " "));
  }
  return all;
}

std::string Result::value(const std::string& path) const {
  return plain(at(parsed(*this), path));
}

std::ostream& operator<<(std::ostream& stream, const Result& result) {
  return stream << "exit " << result.status << "\n" << result.out << result.err;
}

testing::AssertionResult refused(const Result& result, const std::vector<std::string>& words) {
  for (const std::string& word : words)
    if (result.status != 2 || !contains(result.err, word))
      return testing::AssertionFailure() << "wanted exit 2 and '" << word << "', got " << result;
  return testing::AssertionSuccess();
}

Project::Project(const Files& files)
    : scratch((fs::canonical(fs::temp_directory_path()) / "incmap-test-XXXXXX").string()),
      formerFolder_(fs::current_path()) {
  if (::mkdtemp(scratch.data()) == nullptr)
    throw std::runtime_error("cannot make " + scratch);
  root = scratch + "/project";
  fs::create_directory(root);
  fs::current_path(root);
  for (const auto& [path, text] : files)
    write(path, text);
}

Project::~Project() {
  std::error_code ignored;
  fs::current_path(formerFolder_, ignored);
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
  const int status = std::system(line.c_str());
  EXPECT_EQ(status, 0) << command << "\n" << read(log);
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
  std::vector<std::string> words = splitArguments(arguments, false);
  if (!words.empty() && !contains(arguments, "--cache-dir") && !words.front().starts_with('-'))
    words.insert(words.begin() + 1, {"--cache-dir", scratch + "/cache"});
  std::ostringstream out;
  std::ostringstream err;
  const int status = incmap::run(words, {out, err});
  return {status, out.str(), err.str()};
}

Rows Project::edges(const std::string& arguments) const {
  const Result fast = json("graph --no-cache " + arguments);
  EXPECT_NE(fast.status, 2) << fast;
  EXPECT_EQ(fast.out, json("graph --no-cache --full-preprocess " + arguments).out);
  Rows compiled;
  for (const std::string& row : fast.rows("edges", "compiled file line target")) {
    const std::vector<std::string_view> cells = split(row, ' ');
    if (cells[0] == "true")
      compiled.push_back(
          std::string(cells[1]).append(":").append(cells[2]).append(" ").append(cells[3]));
  }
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
