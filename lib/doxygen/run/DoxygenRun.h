// DoxygenRun.h - Runs the real Doxygen, so that it writes pages into one folder and nothing else.
//
// This runs a program, and with it any filter that the Doxyfile names, so it happens only when the
// user asks for it.
#pragma once

#include "doxygen/config/Doxyfile.h"
#include "doxygen/config/Release.h"
#include "support/Diagnostic.h"
#include "support/Parallel.h"

namespace incmap::inline doxygen {

/// Settings that replace the Doxyfile's. Each value is in a Doxyfile's syntax.
using SettingOverrides = std::map<std::string, std::string>;

/// The absolute path of a program, which a bare name finds on PATH. Runs nothing.
std::string findDoxygen(const std::string& name, const SourceTree& tree);

class Doxygen {
public:
  /// Throws InputError unless the program at that path states a version.
  Doxygen(std::string path, const SourceTree& tree, const Workers& workers);

  const DoxygenVersion& version() const { return version_; }
  /// A warning, unless the docs are of this release or state none.
  Diagnostics compareRelease(std::optional<DoxygenVersion> docs, const std::string& location) const;

  /// Both write into `scratch`, return the html folder there, and throw InputError on a failure.
  std::string draw(const Doxyfile& doxyfile, const SettingOverrides& overrides,
                   const std::string& scratch) const;
  /// Leaves the include graphs as dot text, which takes a fraction of the time and no Graphviz.
  std::string writeDotText(const Doxyfile& doxyfile, SettingOverrides overrides,
                           const std::string& scratch) const;

private:
  std::string run(const Doxyfile& doxyfile, const SettingOverrides& overrides,
                  const std::string& scratch, bool needsDot) const;

  std::string path_;
  const SourceTree& tree_;
  const Workers& workers_;
  DoxygenVersion version_;
};

} // namespace incmap::inline doxygen
