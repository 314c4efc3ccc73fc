#include "cut/parse/Initialisers.h"

#include "support/Text.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/DenseSet.h>

namespace incmap::inline cut {
namespace {

using namespace clang;

/// For one whose body the unit lacks.
bool isHarmless(const FunctionDecl& function) {
  if (function.isTrivial() || function.isReplaceableGlobalAllocationFunction() ||
      function.isReservedGlobalPlacementOperator())
    return true;
  if (function.getIdentifier() != nullptr && function.getBuiltinID() != 0) {
    const std::string_view name = function.getName();
    return function.isInStdNamespace() || name.starts_with("mem") || name.starts_with("str") ||
           (name.starts_with("__builtin_") && !contains(name, "print"));
  }
  // The standard's free functions, such as set_terminate, may well change the whole program.
  const DeclContext* space = function.getDeclContext()->getEnclosingNamespaceContext();
  return space->isStdNamespace() &&
         (isa<CXXConstructorDecl, CXXDestructorDecl>(function) || function.isNoReturn() ||
          function.getNameAsString().starts_with("_") || function.isTemplateInstantiation());
}

class EffectFinder {
public:
  bool findsNone(const VarDecl& variable) {
    for (open_ = {variable.getAnyInitializer()}; !open_.empty();) {
      const Stmt* node = open_.pop_back_val();
      if (node == nullptr)
        continue;
      if (!isQuiet(*node, variable))
        return false;
      llvm::append_range(open_, node->children());
    }
    return true;
  }

private:
  bool isQuiet(const Stmt& node, const VarDecl& self) {
    if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(&node))
      open_.push_back(argument->getExpr());
    else if (const auto* member = dyn_cast<CXXDefaultInitExpr>(&node))
      open_.push_back(member->getExpr());
    else if (const auto* call = dyn_cast<CallExpr>(&node))
      return isa<CXXPseudoDestructorExpr>(call->getCallee()) || enter(call->getDirectCallee());
    else if (const auto* construction = dyn_cast<CXXConstructExpr>(&node))
      return enter(construction->getConstructor());
    else if (const auto* inherited = dyn_cast<CXXInheritedCtorInitExpr>(&node))
      return enter(inherited->getConstructor());
    else if (const auto* allocation = dyn_cast<CXXNewExpr>(&node))
      return enter(allocation->getOperatorNew());

    const ValueDecl* named = nullptr;
    if (const auto* name = dyn_cast<DeclRefExpr>(&node))
      named = name->getDecl();
    else if (const auto* access = dyn_cast<MemberExpr>(&node))
      named = access->getMemberDecl();
    const auto* other = dyn_cast_or_null<VarDecl>(named);
    return !isa<AsmStmt>(node) &&
           (other == nullptr || other == &self || other->hasLocalStorage() ||
            (other->getType().isConstQualified() && !other->getType()->isPointerType()));
  }

  bool enter(const FunctionDecl* function) {
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(function);
    if (function == nullptr || (method != nullptr && method->isVirtual()))
      return false;
    const FunctionDecl* definition = nullptr;
    const Stmt* body = function->getBody(definition);
    if (body == nullptr)
      return isHarmless(*function);
    if (!entered_.insert(definition).second)
      return true;
    open_.push_back(body);
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition))
      for (const CXXCtorInitializer* initializer : constructor->inits())
        open_.push_back(initializer->getInit());
    return true;
  }

  llvm::SmallVector<const Stmt*> open_;
  llvm::DenseSet<const FunctionDecl*> entered_;
};

} // namespace

bool initialisesOnlyItself(const VarDecl& variable) {
  return EffectFinder().findsNone(variable);
}

} // namespace incmap::inline cut
