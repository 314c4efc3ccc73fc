// Json.h - LLVM's JSON, with a nesting limit going in and any bytes allowed going out.
#pragma once

#include <llvm/Support/JSON.h>

#include <string>
#include <string_view>

namespace incmap {

/// The offset just past the array or object that opens at `start`, or npos if it never closes.
/// Throws InputError past the nesting limit, where LLVM's parser would overflow the stack.
size_t endOfJsonValue(std::string_view text, size_t start, const std::string& path);

/// Reads one of incmap's own files: an object with "format" and "version" keys.
llvm::json::Object parseVersionedJson(std::string_view text, const std::string& path,
                                      std::string_view format, int64_t newestVersion,
                                      std::string_view remedy);

/// File names need not be UTF-8, but JSON must be.
llvm::json::Value jsonText(std::string_view text);
llvm::json::Value jsonTextOrNull(std::string_view text);

/// On one line, with sorted keys.
std::string compactJson(const llvm::json::Value& value);
/// Indented, with sorted keys and a final newline.
std::string indentedJson(const llvm::json::Value& value);

} // namespace incmap
