// MacroHistory.h - Macros as Doxygen keeps them.
//
// A compiler reads a header afresh in every unit. Doxygen reads each header once per run, and from
// then on an include brings back what that first reading defined, whatever is defined by then. So
// the branch that a file takes can depend on which files came before it, and this keeps that
// history. Doxygen 1.8 kept it otherwise: each file has a table of its own definitions for the
// whole run, and every include lays the header's table over what is visible.
#pragma once

#include "doxygen/config/Settings.h"
#include "source/FileCache.h"
#include "source/MacroTable.h"

#include <llvm/ADT/DenseMap.h>

namespace incmap::inline doxygen {

class MacroHistory {
public:
  MacroHistory(const Settings& settings, StringPool& strings);

  /// The macros that Doxygen expands in a directive.
  const MacroTable& macros() const { return visible_; }
  bool isDefined(PooledString name) const;
  bool isPredefined(PooledString name) const;
  /// Whether two recalled headers define it differently, and Doxygen may have met either first.
  bool isContested(PooledString name) const;

  /// Forgets all but PREDEFINED and the first readings.
  void startInput();
  void define(PooledString name, PooledString definition, const SourceFile* in);
  void undefine(PooledString name);
  /// Doxygen does not define a header guard, but the latest one counts as defined.
  void hideGuard(PooledString name) { guard_ = name; }

  /// A header that the docs were drawn with is absent, so any macro may be other than we think.
  /// Like a macro, that holds wherever the includer is recalled.
  void noteAbsentHeader(const SourceFile* in) { define(absentHeader_, absentHeader_, in); }
  bool lacksAHeader() const { return isDefined(absentHeader_); }

  bool wasRead(const SourceFile* header) const;
  void noteInclude(const SourceFile* includer, const SourceFile* header);
  void recall(const SourceFile* header);
  void endHeader(const SourceFile* header);

private:
  struct Macro {
    PooledString name;
    PooledString definition; // Empty after #undef.
    const SourceFile* origin = nullptr;
    bool permanent = false; // Predefined with `:=`.
    bool expands = true;    // False if EXPAND_ONLY_PREDEF keeps it from that.
    bool isContested = false;
    unsigned recalledAt = 0; // By `recalls_`; 0 if it was not recalled.
  };
  using MacroMap = llvm::DenseMap<uint32_t, Macro>;

  struct FirstRead {
    bool done = false;
    unsigned recalledIn = 0;
    std::vector<Macro> macros;
    std::vector<const SourceFile*> includes; // Sorted by path.
  };

  const Macro* find(PooledString name) const;
  Macro* find(PooledString name) { return const_cast<Macro*>(std::as_const(*this).find(name)); }
  /// `start` and `ownStart` are `recalls_` as it was before the whole recall, and before this
  /// header.
  void recallMacro(Macro macro, unsigned start, unsigned ownStart);
  void refresh(PooledString name);
  PooledString forClang(PooledString definition);

  const Settings& settings_;
  StringPool& strings_;
  std::vector<Macro> predefined_;
  MacroMap recent_;  // Defined since the last header ended.
  MacroMap earlier_; // Everything else.
  PooledString guard_;
  PooledString absentHeader_ = strings_.intern("<absent>");
  llvm::DenseMap<uint32_t, PooledString> forClang_; // By the id of a definition.
  MacroTable visible_;
  llvm::DenseMap<const SourceFile*, FirstRead> firstReads_;
  unsigned input_ = 0;
  unsigned recalls_ = 0; // Counts the headers recalled.
};

} // namespace incmap::inline doxygen
