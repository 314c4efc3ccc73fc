// UnitMeaning.h - What one unit means, in a form that outlives Clang's syntax tree.
//
// A unit is parsed as it stands and again with an edit, and the two sets of facts are compared. So
// nothing here depends on which parse it came from: a symbol is known by its name, scope and
// parameters, and a place by its line before the edit.
//
// A file is *watched* unless it is a system header outside the root. Watched files must read the
// same, token for token. System headers cannot be held to that, as the order of includes decides
// which of them declares size_t; of those, only what watched code leads to is compared.
#pragma once

#include "source/FileCache.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVector.h>

namespace incmap::inline cut {

struct Place {
  using Key = std::pair<const SourceFile*, unsigned>;
  const SourceFile* file = nullptr; // Null for what the compiler or its command line declares.
  unsigned line = 0;                // 0 for a line that the edit adds.

  bool operator==(const Place&) const = default;
  Key key() const { return {file, line}; }
};

/// A declaration or a macro.
struct Symbol {
  uint64_t id = 0; // Templates that differ only in their constraints may share one.
  PooledString name;
  /// For a part of the standard library: its public headers, as "<cstdio> <stdio.h>".
  PooledString standardHeaders;
  llvm::SmallVector<Place, 1> declarations; // For an instantiation, those of its template.
  Place definition;

  // Hashes, or 0 where the unit had no need of that part. Only two that are set can differ.
  uint64_t content = 0; // Of the body, the initialiser or the layout.
  uint64_t linking = 0; // Of what a user's code depends on, such as whether there is a body.

  bool isNamespace = false;
  bool isWritten = false; // It stands in a watched file, and is no template or instantiation.
  llvm::SmallVector<uint32_t, 2> leadsTo; // Empty if it is written: it has references instead.
};

/// A watched file's use of a symbol.
struct Reference {
  enum class Kind : uint8_t {
    Name, // Spelled out, and resolved where it stands.
    Hint, // Spelled out, but other declarations may serve: a namespace, or a set of overloads.
    /// A template's use of what it looks up, or needs the definition of, once it is instantiated.
    Dependent,
    Macro,     // Expanded in code, or consulted by a system header that this line includes.
    Condition, // A macro that an #if tests, and that the file itself leaves alone.
    Implied,   // What the code of `owner` calls, converts to or contains.
  };

  Place place;
  uint32_t symbol = 0;
  uint32_t owner = 0;
  Kind kind = Kind::Name;
};

/// The hash of each line that yields tokens, for one reading of a file.
using TokenLines = std::vector<std::pair<unsigned, uint32_t>>;

struct FileFacts {
  Place includer; // Of its first reading.
  bool isWatched = false;
  size_t lines = 0;                 // That yield tokens, in all readings.
  std::vector<TokenLines> readings; // Only of a watched file, and only those with tokens.
};

struct TakenInclude {
  Place place;
  const SourceFile* target = nullptr; // Also if its guard had it skipped.
};

/// A name in an argument that a macro makes no use of, as `assert` under NDEBUG.
struct DroppedName {
  Place place;
  PooledString name;
  Place macro;
};

/// An error, or a warning that the build would fail on or that tells of undefined behaviour.
struct Complaint {
  bool isError = false;
  unsigned id = 0;
  std::string message;
  /// In watched files: where it arose, and then each line that asked for that template.
  std::vector<Place> places;
  std::vector<Place> notes; // Such as the forward declaration of an incomplete type.
  std::string subject = {}; // The first name or type that the message is about.
};

/// A definition that goes into the object file whether or not the unit uses it.
struct Emission {
  uint32_t symbol = 0;
  bool runsInOrder = false; // An initialiser that runs at start-up.
  /// An inline function that is emitted only for its class's vtable, so it may go with the class.
  bool servesOnlyItsClass = false;
};

struct UnitMeaning {
  const SourceFile* source = nullptr;
  llvm::MapVector<const SourceFile*, FileFacts> files;
  std::vector<TakenInclude> includes;
  /// The rank of each line that has tokens or defines a macro, in the order of reading.
  llvm::DenseMap<Place::Key, uint32_t> order;
  llvm::DenseSet<Place::Key> edited; // Lines that are gone or rewritten.
  std::vector<Complaint> complaints;
  std::vector<const SourceFile*> tested; // What __has_include has found.
  std::vector<DroppedName> dropped;
  std::vector<std::pair<Place, PooledString>> generated; // The names that macros declare.

  std::vector<Symbol> symbols; // After an error, only those that references spell out.
  std::vector<Reference> references;
  std::vector<Emission> emissions;
  /// Symbols that system headers emit, but that count only if code uses them (Initialisers.h).
  std::vector<uint32_t> idleObjects;

  /// Null if the unit compiles.
  const Complaint* firstError() const;
  /// Null if the unit does not read the file.
  const FileFacts* find(const SourceFile* file) const;
  bool isWatched(const SourceFile* file) const;
  /// Whether the line has tokens or defines a macro in this unit.
  bool hasCodeAt(Place place) const { return order.count(place.key()) != 0; }
  /// The place itself if it is watched, else the nearest watched include that leads to it.
  Place watchedPlace(Place place) const;
  /// Roughly.
  size_t bytes() const;
};

/// Folds one more value into a hash. Never 0.
constexpr uint64_t mixHash(uint64_t hash, uint64_t value) {
  hash = ((hash << 23 | hash >> 41) ^ value) * 0x9e37'79b9'7f4a'7c15;
  return (hash ^ hash >> 32) | 1;
}

} // namespace incmap::inline cut
