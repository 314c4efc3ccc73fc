#include "support/Json.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Text.h"
#include "support/files/Encoding.h"

namespace incmap {
namespace {

std::string serialised(const llvm::json::Value& value, unsigned indent) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream(stream, indent).value(value);
  return text;
}

/// The place of the closing quote, or the text's size.
size_t endOfJsonString(std::string_view text, size_t opening) {
  for (size_t at = text.find('"', opening + 1); at != std::string_view::npos;
       at = text.find('"', at + 1))
    if (const size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        backslashes % 2 == 0)
      return at;
  return text.size();
}

} // namespace

size_t endOfJsonValue(std::string_view text, size_t start, const std::string& path) {
  unsigned depth = 0;
  for (size_t at = start; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      at = endOfJsonString(text, at);
    } else if (c == '[' || c == '{') {
      if (++depth > limits::nesting)
        failAt(path, lineAt(text, at),
               "JSON is nested deeper than the limit of {}; check that it is the right file",
               limits::nesting);
    } else if ((c == ']' || c == '}') && depth-- <= 1) {
      return at + 1;
    }
  }
  return std::string_view::npos;
}

llvm::json::Object parseVersionedJson(std::string_view text, const std::string& path,
                                      std::string_view format, int64_t newestVersion,
                                      std::string_view remedy) {
  endOfJsonValue(text, 0, path);
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(escapeBytes(text));
  if (!value)
    fail(path, "is not valid JSON ({}); {}", llvm::toString(value.takeError()), remedy);
  llvm::json::Object* object = value->getAsObject();
  if (object == nullptr || object->getString("format") != llvm::StringRef(format))
    fail(path, "is not an {} file; {}", format, remedy);
  const int64_t version = object->getInteger("version").value_or(0);
  if (version < 1)
    fail(path, "has no valid version; {}", remedy);
  if (version > newestVersion)
    fail(path, "has version {}, and this incmap reads up to {}; upgrade incmap", version,
         newestVersion);
  return std::move(*object);
}

llvm::json::Value jsonText(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

llvm::json::Value jsonTextOrNull(std::string_view text) {
  return text.empty() ? nullptr : jsonText(text);
}

std::string compactJson(const llvm::json::Value& value) {
  return serialised(value, 0);
}

std::string indentedJson(const llvm::json::Value& value) {
  return serialised(value, 2) + "\n";
}

} // namespace incmap
