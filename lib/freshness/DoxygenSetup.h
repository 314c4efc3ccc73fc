// DoxygenSetup.h - How Doxygen was set up when it drew one set of docs, as far as we can tell.
// infer/InferSetup.h makes it, and nothing changes it afterwards.
#pragma once

#include "doxygen/config/Settings.h"
#include "support/Diagnostic.h"

namespace incmap::inline freshness {

struct DoxygenSetup {
  std::string doxyfile; // Relative to the root where it can be. Empty if none fits the docs.
  Settings settings;    // With the release, and with whatever the docs overrule set right.
  GraphLimits limits;
  Diagnostics diagnostics; // What was overruled or is in doubt, and why.

  std::optional<Doxyfile> parsed = {};
  /// Each a key, and the value that the docs prove it had against the Doxyfile.
  std::map<std::string, std::string> overruled = {};
  bool writesTheDocs =
      false; // The Doxyfile's output goes where they are, so they are this project's.

  bool hasDoxyfile() const { return !doxyfile.empty(); }
  /// False if the inputs are merely the files that the docs name.
  bool knowsInputs() const { return !settings.inputsUnknown; }
};

} // namespace incmap::inline freshness
