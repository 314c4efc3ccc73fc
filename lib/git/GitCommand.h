// GitCommand.h - Starts git so that it can only read.
//
// A repository's settings can make git run programs: filters and diff drivers when it compares the
// working tree, a monitor when it reads the index, and a transport when a partial clone lacks an
// object. So incmap uses only plumbing, and turns all of those off.
#pragma once

#include "support/process/ChildProcess.h"

#include <memory>

namespace incmap::inline git {

/// `top` is the top of a work tree, and `index` any other file than its usual index. Throws
/// InputError if git is not installed.
std::unique_ptr<ChildProcess> startGit(const std::string& top,
                                       const std::vector<std::string>& arguments,
                                       std::optional<std::string> input = "",
                                       const std::string& index = "");

struct GitAnswer {
  int status = 0;
  std::string out;
  std::string complaint; // The line of its errors that gives the cause.
};

GitAnswer runGit(const std::string& top, const std::vector<std::string>& arguments,
                 const std::string& input = "", const std::string& index = "");

/// The records of output that ends each with `separator`.
std::vector<std::string_view> recordsOf(std::string_view out, char separator = '\0');

} // namespace incmap::inline git
