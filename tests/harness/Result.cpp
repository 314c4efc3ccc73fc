#include "harness/Result.h"

#include "commands/CompileDatabase.h"
#include "support/Json.h"
#include "support/Text.h"
#include "tool/Run.h"

#include <sstream>

namespace incmap::test {
namespace {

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
  const json::Array* items = at(top, list).getAsArray();
  if (items == nullptr)
    throw std::runtime_error(list + " is not a list in " + out);
  Rows all;
  for (const json::Value& item : *items) {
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

Result runIncmap(const std::string& arguments, const SourceTree& tree) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run(splitArguments(arguments, /*windowsRules=*/false), {out, err}, tree);
  return {status, out.str(), err.str()};
}

} // namespace incmap::test
