// Compiler.h - Which compiler a command names, and what about it cannot be known.
//
// The compiler is often not installed where incmap runs, or not trusted. So its
// maker, version and target are read from its name and path, from the file that it links to, and
// from CMake's records. Whatever those leave open is kept as a Doubt.
#pragma once

#include "support/files/SourceTree.h"

namespace incmap::inline commands {

/// A way in which Clang may predefine other macros than the real compiler does. Most code does not
/// care, so a doubt leaves a unit unchecked only if one of its includes depends on such a macro.
struct Doubt {
  std::string cause;
  std::string remedy;
  /// Parts of the macros' names, in lower case; the empty part stands for any reserved name. With
  /// no parts, nothing limits the doubt and the unit is always unchecked.
  std::vector<std::string> macros = {};
  bool endsWithQuery = true; // Whether asking the compiler settles it.
  bool onlyValues = false;   // It is known whether the macros are defined.
};

enum class Family : uint8_t { Unknown, Gcc, Clang, Msvc, OtherLanguage };

/// The system that the build ran on, as far as the command shows it.
enum class Host : uint8_t { Local, Windows, Apple };

struct Compiler {
  std::string name = {}; // As written, without launchers.
  std::string path = {}; // Where it would be on this machine; empty if it cannot be here.
  Family family = Family::Unknown;
  Host host = Host::Local;
  bool clMode = false;         // Takes the flags of cl.exe.
  std::string target = {};     // Empty for this machine.
  std::string version = {};    // As much of it as is known.
  std::string prefix = "/usr"; // Where a GCC keeps lib/gcc.
  std::vector<Doubt> doubts = {};

  /// "let incmap ask the compiler with --query-driver ...".
  std::string queryAdvice() const;
};

/// From the name alone, such as aarch64-linux-gnu-g++-12.
Compiler compilerFromName(std::string_view program);

/// A relative `program` starts at `directory`. CMake's records are sought in `buildFolder`.
Compiler identifyCompiler(const std::string& program, Host host, const std::string& directory,
                          const std::string& buildFolder, const SourceTree& tree);

} // namespace incmap::inline commands
