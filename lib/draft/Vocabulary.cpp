#include "draft/Vocabulary.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline draft {
namespace {

std::string singularOf(std::string_view word) {
  return lowerCase(word.ends_with('s') ? word.substr(0, word.size() - 1) : word);
}

bool hasWord(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      wordsOfName(name), [&](const std::string& word) { return isOneOf(singularOf(word), words); });
}

} // namespace

std::vector<std::string> wordsOfName(std::string_view name) {
  const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto isInWord = [](char c) { return llvm::isAlnum(c) || !llvm::isASCII(c); };
  std::vector<std::string> words;
  for (size_t index = 0; index < name.size(); ++index) {
    if (!isInWord(name[index]))
      continue;
    const bool startsWord =
        index == 0 || !isInWord(name[index - 1]) ||
        (isCapital(name[index]) &&
         (!isCapital(name[index - 1]) || (index + 1 < name.size() && isSmall(name[index + 1]))));
    if (startsWord)
      words.emplace_back();
    words.back() += llvm::toLower(name[index]);
  }
  return words;
}

bool namesIgnoredCode(std::string_view folder) {
  return isOneOf(lowerCase(folder),
                 {"test", "tests", "unittest", "unittests", "unit_test", "unit_tests", "testsuite",
                  "third-party", "third_party", "thirdparty", "3rdparty", "3rd-party", "3rd_party",
                  "tpls", "vendor"});
}

std::string testPatternOf(std::string_view path) {
  const std::string_view stem = stemOf(path);
  if (!isCFamilySource(path))
    return "";
  for (const std::string_view ending :
       {"_test", "_tests", "_unittest", "-test", ".test", "Test", "Tests"})
    if (stem.ends_with(ending))
      return fmt::format("*{}.{}", ending, extensionOf(path));
  return stem.starts_with("test_") ? fmt::format("test_*.{}", extensionOf(path)) : "";
}

bool namesClientCode(std::string_view folder) {
  return singularOf(folder).ends_with("test") || lowerCase(folder).starts_with("test") ||
         hasWord(folder,
                 {"binding", "example", "sample", "demo", "tutorial", "test", "testing", "bench",
                  "benchmark", "perf", "fuzz", "fuzzer", "doc", "tool", "regression"});
}

bool namesBindings(std::string_view folder) {
  return isOneOf(lowerCase(folder), {"java", "jni", "python", "ruby", "php", "perl", "csharp"});
}

bool namesPublicHeaders(std::string_view folder) {
  return isOneOf(lowerCase(folder), {"include", "includes", "inc", "public"});
}

bool namesSourceRoot(std::string_view folder) {
  return isOneOf(singularOf(folder), {"src", "lib", "source"});
}

bool namesFamily(std::string_view folder) {
  return isOneOf(singularOf(folder), {"backend", "plugin", "driver", "provider", "platform",
                                      "target", "adapter", "port", "codec", "delegate", "arch"});
}

bool namesSharedCode(std::string_view name) {
  return hasWord(name, {"common", "shared", "util", "utility", "utilitie", "support", "helper"}) ||
         isOneOf(lowerCase(name), {"core", "base", "api", "detail", "internal"}) ||
         name.ends_with("-core") || namesPublicHeaders(name) || namesSourceRoot(name);
}

bool namesKindOfHeader(std::string_view word) {
  return isOneOf(word,
                 {"api", "base", "interface", "impl", "internal", "int", "private", "priv", "fwd"});
}

bool namesCommonplace(std::string_view stem) {
  return hasWord(stem,
                 {"common", "util",   "utility", "utilitie", "helper", "log",   "logging", "logger",
                  "config", "type",   "def",     "macro",    "debug",  "error", "assert",  "export",
                  "pch",    "stdafx", "precomp", "version",  "string", "main"});
}

} // namespace incmap::inline draft
