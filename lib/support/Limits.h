// Limits.h - Where incmap refuses input. docs/limits.md lists these for users.
#pragma once

#include <cstddef>

namespace incmap::limits {

constexpr size_t mebibyte = size_t{1} << 20;

constexpr size_t databaseBytes = 2048 * mebibyte; // Also saved graphs and tag files.
constexpr size_t sourceBytes = 256 * mebibyte;
constexpr size_t docsFileBytes = 256 * mebibyte; // One map, SVG, page or diff.
constexpr size_t settingsBytes = 16 * mebibyte;  // Doxyfile, configuration, baseline, @file.
constexpr size_t cacheBytes = 256 * mebibyte;    // The whole cache folder.

constexpr unsigned nesting = 64;       // JSON, YAML, XML, @INCLUDE and @file.
constexpr size_t renamePairs = 40'000; // Deleted times added files, to try every pair.
constexpr unsigned includeDepth = 200; // GCC's and Clang's own limit.
constexpr size_t diagramArrows = 1'000'000;
constexpr unsigned inputFolders = 200'000; // Below one entry of a Doxyfile's INPUT.
constexpr unsigned includesPerUnit = 1'000'000;
constexpr size_t headerNameBytes = 4096;        // The longest path that Linux opens.
constexpr size_t expansionTokens = 4'000'000;   // Of one macro, with its arguments put in.
constexpr size_t macroTokens = 10'000'000;      // Of code from one call, or read without any code.
constexpr size_t macroWorkPerCall = 50'000'000; // Tokens of all the expansions that it leads to.
constexpr size_t macroWorkPerUnit = 500'000'000;
constexpr size_t expandedBytes = 1536 * mebibyte;  // Clang ends the process at 2 GiB.
constexpr size_t parseStackBytes = 128 * mebibyte; // GCC gives itself 64 MiB.
constexpr size_t macroStackBytes = 4 * mebibyte;   // For nested operators and macro calls.
constexpr unsigned conditionDepth = 512;
constexpr unsigned conditionTokens = 4096; // Clang's evaluator recurses once per token at worst.

} // namespace incmap::limits
