// Services.h - What a stage may use besides its inputs: threads, git, and someone to tell.
#pragma once

#include "project/GitView.h"
#include "scan/Scan.h"

namespace incmap::inline project {

/// Hears what is no part of a result. This one ignores it all.
class Listener {
public:
  virtual ~Listener() = default;

  virtual void onCacheProblem(const std::string& /*problem*/) {}
  virtual void onScan(const ScanEffort& /*effort*/) {}
  /// The files that were searched for includes, and how many of those the cache lacked.
  virtual void onSearch(size_t /*files*/, size_t /*lexed*/) {}
  /// The graph names inputs that a run with a cache never opens.
  virtual void onGraph(const IncludeGraph& /*graph*/, const std::string& /*root*/) {}
};

struct Services {
  Workers workers;
  GitView& git;
  Listener& listener;
};

} // namespace incmap::inline project
