// Check.h - Checks a project's docs and rules, and returns the report.
#pragma once

#include "check/Report.h"
#include "project/State.h"

namespace incmap::inline check {

struct CheckRequest {
  std::string base = {}; // A revision. Only what has changed since the merge base can fail.
  std::vector<std::string> baseGraphs = {}; // The base's own build, as `incmap scan` saved it.
  std::string baseConfigure = {}; // A shell command that makes that build, if it is needed.
  bool blame = false;
  bool noBaseline = false;
  std::string doxygen = {}; // The program that confirms the verdicts on the docs, if any.
  /// Adds what a reader without the checkout needs: pictures, the commit, and every file's
  /// includes.
  bool withDetail = false;

  bool readsHistory() const { return blame || !base.empty(); }
};

/// The whole of `incmap check` in one call. Throws InputError where the command has status 2.
Report checkProject(const Overrides& given, const CheckRequest& request, const SourceTree& disk,
                    const Workers& workers = {});

/// Finds the docs and the build where none are named. Throws InputError if there is nothing to
/// check, or if an option has nothing to act on.
ProjectSpec withWorkToCheck(ProjectSpec project, const CheckRequest& request, GitView& git);

enum class DocsUse : uint8_t {
  Check,
  OnlyForViolations, // To say whether each is in the published graphs. That is an audit.
};

/// What all the stages of one check share. The project is one from withWorkToCheck().
struct CheckContext {
  const ProjectSpec& project;
  const State& today;
  const CheckRequest& request;
  const Services& services;
  DocsUse docsUse = DocsUse::Check;
};

Report checkState(const CheckContext& context);

} // namespace incmap::inline check
