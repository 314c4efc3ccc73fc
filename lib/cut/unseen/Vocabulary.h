// Vocabulary.h - The names that a file seems to declare and to use, in all its branches.
//
// Code that no build compiles cannot be parsed as it stands, so this goes by the shape of the
// tokens. It only chooses what has to be parsed under other flags, and errs towards too much.
#pragma once

#include "source/StringPool.h"

namespace incmap::inline cut {

struct Declared {
  /// In the order in which one can stand in for another.
  enum class Sort : uint8_t {
    Forward,  // `struct X`, or a namespace.
    Plain,    // A variable, an alias, an enumerator or a macro.
    Function, // Another of that name may be another overload.
    Class,    // With its body.
    Operand,  // It is named by an operator or a specialisation, which code uses without a name.
    Member,
  };

  PooledString name;
  unsigned line = 0;
  Sort sort = Sort::Plain;
  bool inNamespace = false;
  PooledString owner = {}; // The class of a member.
};

struct Mention {
  PooledString name;
  unsigned line = 0;        // For an #elif, that of its #if.
  bool isMember = false;    // After `.` or `->`.
  bool isQualified = false; // After `::`.
  bool isPointee = false;   // Before `*` or `&`.
  bool isLocal = false;     // The file has a parameter, a local or a member of that name.
  bool inMacro = false;
};

struct Vocabulary {
  std::vector<Declared> declared;
  std::vector<Mention> mentions;
  bool usesNamespace = false;
};

Vocabulary readVocabulary(const std::string& text, StringPool& strings);

} // namespace incmap::inline cut
