// SharedConfigs.h - Configurations for the fast scan, with one run of Clang's driver for many.
//
// A run of the driver costs more than replaying a unit, and many builds give each target, or each
// file, flags of its own. But those differ only in -D, -U and -I, which the driver passes on as
// they are. So it runs once without them, and they are added to what it made.
#pragma once

#include "scan/preprocess/PreprocessorConfig.h"
#include "support/OnceMap.h"

namespace incmap::inline scan {

/// Shared, thread-safe.
class SharedConfigs {
public:
  explicit SharedConfigs(FileCache& files) : files_(files) {}

  /// As configurePreprocessor() gives, but its invocation lacks those flags, so it serves only
  /// FastPreprocessor. Empty if the options need the driver itself.
  std::optional<PreprocessorConfig> derive(const CompileOptions& options,
                                           const ToolchainFlags& toolchain);

private:
  FileCache& files_;
  OnceMap<PreprocessorConfig> bases_;
};

} // namespace incmap::inline scan
