// JsonParts.h - The pieces that the JSON of several commands shares. docs/report.schema.json
// describes the whole.
#pragma once

#include "isolation/IsolationFindings.h"
#include "support/Json.h"

namespace incmap::inline report {

template <typename Items, typename ToJson>
llvm::json::Array jsonArray(const Items& items, ToJson toJson) {
  llvm::json::Array array;
  for (const auto& item : items)
    array.push_back(toJson(item));
  return array;
}

llvm::json::Value jsonLine(unsigned line);
llvm::json::Value jsonFlag(std::optional<bool> flag);
llvm::json::Object jsonStep(const Step& step);
llvm::json::Object jsonChain(const NamedChain& path);

/// Adds "schema", "command" and "diagnostics", and serialises.
std::string jsonDocument(std::string_view command, llvm::json::Object body,
                         const Diagnostics& diagnostics);

/// For a run that ends in exit status 2: the command's lists, empty, and the error.
std::string jsonFailure(std::string_view command, const Diagnostic& error);

} // namespace incmap::inline report
