// MacroMemory.h - Macros as Doxygen keeps them. It reads each header once per run, and from then on
// an include brings back what that first reading defined, whatever is defined by then.
#pragma once

#include "doxygen/Settings.h"
#include "scan/FileCache.h"
#include "scan/Macros.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

namespace incmap {

class MacroMemory {
public:
  MacroMemory(const Settings& settings, SymbolTable& symbols);

  const Macros& macros() const { return visible_; }
  bool isPredefined(Symbol name) const;

  /// Forgets all but PREDEFINED and the first readings.
  void startInput();
  void define(Symbol name, Symbol definition, const SourceFile* in);
  void undefine(Symbol name);
  /// Doxygen does not define a header guard, but the latest one counts as defined.
  void hideGuard(Symbol name);

  bool wasRead(const SourceFile* header) const;
  void noteInclude(const SourceFile* includer, const SourceFile* header);
  void recall(const SourceFile* header);
  void endHeader(const SourceFile* header);

private:
  struct Macro {
    Symbol name;
    Symbol definition; // Empty after #undef.
    const SourceFile* origin = nullptr;
    bool permanent = false; // Predefined with `:=`.
  };
  using MacroMap = llvm::DenseMap<uint32_t, Macro>;

  struct Reading {
    bool done = false;
    unsigned recalledIn = 0;
    std::vector<Macro> macros;
    llvm::SetVector<const SourceFile*> includes;
  };

  Macro* find(Symbol name);
  void refresh(Symbol name);

  const Settings& settings_;
  SymbolTable& symbols_;
  std::vector<Macro> predefined_;
  MacroMap recent_;  // Defined since the last header ended.
  MacroMap earlier_; // Everything else.
  Symbol guard_;
  Macros visible_;
  llvm::DenseMap<const SourceFile*, Reading> readings_;
  unsigned input_ = 0;
};

} // namespace incmap
