// HeaderGuard.h - Tells the #ifndef that keeps a header from being read twice from a condition.
//
// A guard has a shape: it defines the macro that it tests, and no include lies outside it. The same
// lines amid other includes can be a real condition, unless the file's name tells more: SHARED_H in
// shared.h is its guard wherever it stands.
#pragma once

#include "source/Directives.h"

namespace incmap::inline source {

struct HeaderGuard {
  const Directive* branch = nullptr; // Null if the file has none.
  /// False for `#ifndef LEVEL`, `#define LEVEL 2`, which has the shape, but which a command line
  /// may well set. If it is true, the next directive defines the macro.
  bool isSure = false;
};

/// Without a `path`, only the shape counts.
HeaderGuard headerGuardOf(const LexedFile& lexed, std::string_view path = "");

} // namespace incmap::inline source
