#include "cut/parse/Symbols.h"
#include "source/ClangCompat.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/SaveAndRestore.h>

namespace incmap::inline cut {
namespace {

using namespace clang;
using Kind = Reference::Kind;

// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): the
// visitor chooses these names.
class NameRecorder : public RecursiveASTVisitor<NameRecorder> {
public:
  explicit NameRecorder(Symbols& symbols) : symbols_(symbols), recording_(symbols.recording) {}

  bool shouldWalkTypesOfTypeLocs() const { return false; }

  bool TraverseDecl(Decl* declaration) {
    // A system header may include a watched one within any of these.
    if (declaration == nullptr ||
        (!isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(declaration) &&
         !recording_.isWatched(declaration->getLocation())))
      return true;
    const llvm::SaveAndRestore inTemplate(inTemplate_, inTemplate_ || declaration->isTemplated());
    return RecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitPointerTypeLoc(PointerTypeLoc type) { return notePointee(type.getPointeeLoc()); }
  bool VisitReferenceTypeLoc(ReferenceTypeLoc type) { return notePointee(type.getPointeeLoc()); }

  bool VisitDeclRefExpr(DeclRefExpr* name) {
    if (!isa<CXXMethodDecl>(name->getDecl()))
      add(name->getLocation(), name->getFoundDecl());
    if (inTemplate_)
      add(name->getLocation(), name->getDecl(), Kind::Dependent);
    return true;
  }

  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr* name) {
    // Of an operator, every overload in sight is listed.
    if (name->getName().isIdentifier())
      for (const NamedDecl* candidate : name->decls())
        add(name->getNameLoc(), candidate->getUnderlyingDecl(), Kind::Dependent);
    return true;
  }

  bool VisitConceptSpecializationExpr(ConceptSpecializationExpr* name) {
    return add(name->getConceptNameLoc(), name->getNamedConcept());
  }

  bool VisitTemplateTypeParmDecl(TemplateTypeParmDecl* parameter) {
    const TypeConstraint* constraint = parameter->getTypeConstraint();
    return constraint == nullptr ||
           add(constraint->getConceptNameLoc(), constraint->getNamedConcept());
  }

  bool VisitTagTypeLoc(TagTypeLoc name) {
    if (inTemplate_ && name.getNameLoc() != pointee_)
      add(name.getNameLoc(), name.getTypePtr()->getAsTagDecl(), Kind::Dependent);
    return add(name.getNameLoc(), name.getTypePtr()->getAsTagDecl());
  }

  bool VisitTypedefTypeLoc(TypedefTypeLoc name) {
    return add(name.getNameLoc(), name.getTypePtr()->getDecl());
  }

  bool VisitUsingTypeLoc(UsingTypeLoc name) {
    return add(name.getNameLoc(), compat::shadowOf(*name.getTypePtr()));
  }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc name) {
    const TemplateSpecializationType& type = *name.getTypePtr();
    if (const auto* instance =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(type.getAsCXXRecordDecl());
        instance != nullptr && instance->isExplicitSpecialization() && !type.isTypeAlias())
      add(name.getTemplateNameLoc(), instance, Kind::Hint);
    if (type.isDependentType())
      add(name.getTemplateNameLoc(), type.getTemplateName().getAsTemplateDecl(), Kind::Dependent);
    return add(name.getTemplateNameLoc(), type.getTemplateName().getAsTemplateDecl());
  }

  bool VisitDeducedTemplateSpecializationTypeLoc(DeducedTemplateSpecializationTypeLoc name) {
    return add(name.getTemplateNameLoc(), name.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }

  bool VisitUsingDecl(UsingDecl* name) {
    return name->shadow_size() == 0 ||
           add(name->getLocation(), name->shadow_begin()->getTargetDecl(), Kind::Hint);
  }

  bool VisitUsingDirectiveDecl(UsingDirectiveDecl* name) {
    return add(name->getIdentLocation(), name->getNominatedNamespaceAsWritten(), Kind::Hint);
  }

  bool VisitNamespaceAliasDecl(NamespaceAliasDecl* name) {
    return add(name->getTargetNameLoc(), name->getAliasedNamespace(), Kind::Hint);
  }

  bool VisitClassTemplateSpecializationDecl(ClassTemplateSpecializationDecl* instance) {
    return add(instance->getLocation(), instance->getSpecializedTemplate());
  }

  bool VisitDeclaratorDecl(DeclaratorDecl* declaration) {
    return add(declaration->getLocation(), declaration->getPreviousDecl(), Kind::Hint);
  }

private:
  bool notePointee(TypeLoc pointee) {
    pointee_ = pointee.getEndLoc();
    return true;
  }

  bool add(SourceLocation at, const Decl* declaration, Kind kind = Kind::Name) {
    if (declaration == nullptr || declaration->isTemplateParameter() ||
        declaration->isInvalidDecl() || declaration->getDeclContext()->isFunctionOrMethod() ||
        !recording_.isWatched(at))
      return true;
    // What the body of `assert` names comes with that macro.
    if (at.isMacroID() && recording_.sources->isInSystemMacro(at) &&
        !recording_.isWatched(recording_.sources->getSpellingLoc(at)))
      return true;
    recording_.facts.references.push_back(
        {.place = recording_.placeOf(at), .symbol = symbols_.indexOf(*declaration), .kind = kind});
    return true;
  }

  Symbols& symbols_;
  Recording& recording_;
  bool inTemplate_ = false;
  SourceLocation pointee_; // Of the last type that is only pointed to.
};
// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

} // namespace

void recordNames(Symbols& symbols) {
  NameRecorder(symbols).TraverseDecl(symbols.context.getTranslationUnitDecl());
}

} // namespace incmap::inline cut
