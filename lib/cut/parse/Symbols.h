// Symbols.h - Gives declarations and types identities that hold from one parse to the next.
//
// A pointer or a location will not do: which header first declares a class depends on the order of
// includes. Nor will Clang's ODRHash, which knows a callee only by its name and so cannot tell one
// overload from another.
#pragma once

#include "cut/parse/Recording.h"

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
class NamedDecl;
class QualType;
class TemplateArgument;
class Type;
} // namespace clang

namespace incmap::inline cut {

class Symbols {
public:
  Symbols(clang::ASTContext& givenContext, Recording& givenRecording)
      : context(givenContext), recording(givenRecording) {}

  /// The same for all declarations of one thing.
  uint64_t idOf(const clang::Decl& declaration);
  /// Looks through typedefs.
  uint64_t idOf(clang::QualType type);
  /// Its place among the unit's symbols, to which it is added if need be.
  uint32_t indexOf(const clang::Decl& declaration);

  clang::ASTContext& context;
  Recording& recording;

private:
  uint64_t identify(const clang::Decl& declaration);
  uint64_t identify(const clang::Type& type);
  uint64_t signatureOf(const clang::FunctionDecl& function);
  uint64_t idOf(llvm::ArrayRef<clang::TemplateArgument> arguments);
  uint64_t hashOfLocation(const clang::Decl& declaration);
  PooledString standardHeadersOf(const clang::Decl& declaration);

  llvm::DenseMap<const void*, uint64_t> ids_;
  llvm::DenseMap<const clang::Decl*, uint32_t> indices_;
};

/// Adds a reference for each name that watched files spell out. Members are left to recordMeaning.
void recordNames(Symbols& symbols);

/// Hashes all that watched files declare, all that must be emitted, and all that those lead to.
/// `handedOver` is what Clang would give its code generator, instantiations included.
void recordMeaning(Symbols& symbols, const std::vector<const clang::Decl*>& handedOver);

} // namespace incmap::inline cut
