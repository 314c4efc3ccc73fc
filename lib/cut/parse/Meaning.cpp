// Each symbol is hashed by itself, with the symbols that it mentions standing as their ids; those
// are then hashed in their turn. Templates are hashed only as instantiated, since that is all that
// code is made of.
#include "cut/parse/Initialisers.h"
#include "cut/parse/Symbols.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprConcepts.h>
#include <clang/AST/RecordLayout.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/StmtVisitor.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/xxhash.h>

#include <set>

namespace incmap::inline cut {
namespace {

using namespace clang;

bool isInstantiated(const Decl& declaration) {
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
    return function->isTemplateInstantiation();
  if (const auto* variable = dyn_cast<VarDecl>(&declaration))
    return isTemplateInstantiation(variable->getTemplateSpecializationKind());
  const auto* record = dyn_cast<CXXRecordDecl>(&declaration);
  return record != nullptr && isTemplateInstantiation(record->getTemplateSpecializationKind());
}

/// The class or enumeration behind any pointers and arrays.
const TagDecl* tagBehind(QualType type) {
  for (const Type* inner = type.getTypePtrOrNull(); inner != nullptr;) {
    inner = inner->getBaseElementTypeUnsafe();
    const QualType pointee = inner->getPointeeType();
    if (pointee.isNull())
      return inner->getAsTagDecl();
    inner = pointee.getTypePtr();
  }
  return nullptr;
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): the
// visitor chooses the names Visit...
class MeaningRecorder : public ConstStmtVisitor<MeaningRecorder> {
public:
  explicit MeaningRecorder(Symbols& symbols)
      : symbols_(symbols), context_(symbols.context), recording_(symbols.recording),
        facts_(symbols.recording.facts) {}

  void run(const std::vector<const Decl*>& handedOver) {
    findRoots(*context_.getTranslationUnitDecl());
    for (const Decl* declaration : handedOver)
      noteIfEmitted(*declaration);
    for (size_t next = 0; next < queue_.size(); ++next)
      describe(*queue_[next]);
  }

  // What a node holds besides its kind, its type and its children.

  void VisitDeclRefExpr(const DeclRefExpr* node) { mention(node->getDecl()); }
  void VisitMemberExpr(const MemberExpr* node) { mention(node->getMemberDecl()); }
  void VisitCXXConstructExpr(const CXXConstructExpr* node) { mention(node->getConstructor()); }
  void VisitCXXInheritedCtorInitExpr(const CXXInheritedCtorInitExpr* node) {
    mention(node->getConstructor());
  }
  void VisitCXXNewExpr(const CXXNewExpr* node) {
    mention(node->getOperatorNew());
    mention(node->getOperatorDelete());
  }
  void VisitCXXDeleteExpr(const CXXDeleteExpr* node) {
    mention(node->getOperatorDelete());
    addWhetherComplete(node->getDestroyedType());
  }
  void VisitCXXTypeidExpr(const CXXTypeidExpr* node) {
    addWhetherComplete(node->isTypeOperand() ? node->getTypeOperand(context_)
                                             : node->getExprOperand()->getType());
  }
  void VisitCXXCatchStmt(const CXXCatchStmt* node) { addLocal(node->getExceptionDecl()); }
  void VisitDeclStmt(const DeclStmt* node) {
    for (const Decl* declaration : node->decls())
      addLocal(declaration);
  }
  void VisitCXXDefaultArgExpr(const CXXDefaultArgExpr* node) { addCode(node->getExpr()); }
  void VisitCXXDefaultInitExpr(const CXXDefaultInitExpr* node) { addCode(node->getExpr()); }
  void VisitInitListExpr(const InitListExpr* node) { addCode(node->getArrayFiller()); }
  void VisitArrayInitLoopExpr(const ArrayInitLoopExpr* node) {
    addCode(node->getCommonExpr()->getSourceExpr());
  }
  void VisitCapturedStmt(const CapturedStmt* node) { addCode(node->getCapturedStmt()); }
  void VisitBlockExpr(const BlockExpr* node) { addCode(node->getBody()); }
  void VisitCastExpr(const CastExpr* node) { add(node->getCastKind()); }
  void VisitUnaryOperator(const UnaryOperator* node) { add(node->getOpcode()); }
  void VisitBinaryOperator(const BinaryOperator* node) {
    add(node->getOpcode());
    add(node->getFPFeaturesInEffect(context_.getLangOpts()).getAsOpaqueInt());
  }
  void VisitAtomicExpr(const AtomicExpr* node) { add(node->getOp()); }
  void VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr* node) {
    addType(node->getTypeOfArgument());
    addValue(*node);
  }
  void VisitOffsetOfExpr(const OffsetOfExpr* node) { addValue(*node); }
  void VisitTypeTraitExpr(const TypeTraitExpr* node) { addValue(*node); }
  void VisitCXXNoexceptExpr(const CXXNoexceptExpr* node) { addValue(*node); }
  void VisitConceptSpecializationExpr(const ConceptSpecializationExpr* node) { addValue(*node); }
  void VisitRequiresExpr(const RequiresExpr* node) { addValue(*node); }
  void VisitSizeOfPackExpr(const SizeOfPackExpr* node) { addValue(*node); }
  void VisitIntegerLiteral(const IntegerLiteral* node) { add(llvm::hash_value(node->getValue())); }
  void VisitFloatingLiteral(const FloatingLiteral* node) {
    add(llvm::hash_value(node->getValue()));
  }
  void VisitCharacterLiteral(const CharacterLiteral* node) { add(node->getValue()); }
  void VisitCXXBoolLiteralExpr(const CXXBoolLiteralExpr* node) { add(node->getValue() ? 1 : 0); }
  void VisitStringLiteral(const StringLiteral* node) { add(llvm::xxHash64(node->getBytes())); }
  // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

private:
  void findRoots(const DeclContext& scope) {
    for (const Decl* declaration : scope.decls()) {
      if (const auto* befriended = dyn_cast<FriendDecl>(declaration))
        declaration = befriended->getFriendDecl();
      if (declaration != nullptr && scope.getRedeclContext()->isFileContext())
        noteIfGenerated(*declaration);
      if (declaration == nullptr || declaration->isImplicit() || declaration->isTemplated() ||
          isInstantiated(*declaration))
        continue;
      noteIfEmitted(*declaration);
      const auto* tag = dyn_cast<TagDecl>(declaration);
      if ((isa<FunctionDecl, VarDecl>(declaration) ||
           (tag != nullptr && tag->isThisDeclarationADefinition())) &&
          recording_.isWatched(declaration->getLocation()))
        facts_.symbols[enqueue(*declaration)].isWritten = true;
      if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, TagDecl>(declaration))
        findRoots(*cast<DeclContext>(declaration));
    }
  }

  void noteIfGenerated(const Decl& declaration) {
    if (const auto* named = dyn_cast<NamedDecl>(&declaration);
        named != nullptr && named->getLocation().isMacroID() && named->getIdentifier() != nullptr &&
        !isa<NamespaceDecl>(named))
      facts_.generated.emplace_back(
          recording_.placeOf(recording_.sources->getExpansionLoc(named->getLocation())),
          recording_.strings.intern(named->getName()));
  }

  void noteIfEmitted(const Decl& declaration) {
    const bool isEmitted =
        isa<FileScopeAsmDecl, PragmaCommentDecl, PragmaDetectMismatchDecl>(declaration) ||
        (isa<FunctionDecl, VarDecl>(declaration) && !declaration.isTemplated() &&
         context_.DeclMustBeEmitted(&declaration));
    if (!isEmitted || !emitted_.insert(declaration.getCanonicalDecl()).second)
      return;
    const auto* variable = dyn_cast<VarDecl>(&declaration);
    if (variable != nullptr && isIdle(*variable)) {
      facts_.idleObjects.push_back(symbols_.indexOf(declaration));
      return;
    }
    const bool runs = variable != nullptr && context_.getLangOpts().CPlusPlus &&
                      !isInstantiated(*variable) &&
                      (variable->needsDestruction(context_) != QualType::DK_none ||
                       (variable->hasInit() && !variable->hasConstantInitialization()));
    facts_.emissions.push_back({enqueue(declaration),
                                runs || declaration.hasAttr<ConstructorAttr>(),
                                isInlineKeyFunction(declaration)});
  }

  static bool isDiscardable(const Decl& declaration, GVALinkage linkage) {
    return isDiscardableGVALinkage(linkage) && !declaration.hasAttr<UsedAttr>();
  }

  /// A vtable is emitted where its key function is defined. If that is inline and in the class's
  /// own file, every unit that knows the class has a copy, and none counts on this one.
  bool isInlineKeyFunction(const Decl& declaration) const {
    const auto* method = dyn_cast<CXXMethodDecl>(&declaration);
    return method != nullptr && method->isVirtual() &&
           isDiscardable(*method, context_.GetGVALinkageForFunction(method)) &&
           recording_.placeOf(method->getLocation()).file ==
               recording_.placeOf(method->getParent()->getLocation()).file;
  }

  /// See Initialisers.h. The project's own objects always count.
  bool isIdle(const VarDecl& variable) const {
    return context_.getSourceManager().isInSystemHeader(variable.getLocation()) &&
           isDiscardable(variable, context_.GetGVALinkageForVariable(&variable)) &&
           initialisesOnlyItself(variable);
  }

  uint32_t enqueue(const Decl& declaration) {
    const uint32_t index = symbols_.indexOf(declaration);
    if (index >= queued_.size())
      queued_.resize(2 * size_t{index} + 1);
    if (!queued_[index])
      queue_.push_back(&declaration);
    queued_[index] = true;
    return index;
  }

  void describe(const Decl& declaration) {
    current_ = symbols_.indexOf(declaration);
    isWritten_ = facts_.symbols[current_].isWritten;
    at_ = declaration.getLocation();
    followed_.clear();
    const Decl& latest = *declaration.getMostRecentDecl();
    if (const auto* owner = dyn_cast<TagDecl>(declaration.getDeclContext()))
      follow(*owner);
    if (const auto* function = dyn_cast<FunctionDecl>(&latest))
      describeFunction(*function);
    else if (const auto* variable = dyn_cast<VarDecl>(&latest))
      describeVariable(*variable);
    else if (const auto* tag = dyn_cast<TagDecl>(&latest); tag != nullptr && tag->getDefinition())
      describeTag(*tag->getDefinition());
  }

  void describeFunction(const FunctionDecl& function) {
    const FunctionDecl* definition = nullptr;
    // Whether a trivial member ever gets a body is up to Clang.
    const Stmt* body = function.isTrivial() ? nullptr : function.getBody(definition);
    if (body != nullptr) {
      at_ = definition->getLocation();
      addInterface(function);
      add(context_.GetGVALinkageForFunction(definition));
      for (const ParmVarDecl* parameter : definition->parameters())
        addType(parameter->getType());
      if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition))
        for (const CXXCtorInitializer* initializer : constructor->inits())
          addCode(initializer->getInit());
      addCode(body);
      finish(&Symbol::content);
    }
    if (function.isUsed(/*CheckUsedAttr=*/false)) {
      addInterface(function);
      add(body != nullptr ? 1 : 0);
      // For a defaulted member, Clang works this out only if somebody asks.
      if (const auto* type = function.getType()->getAs<FunctionProtoType>();
          type != nullptr && !function.isDefaulted() &&
          !isUnresolvedExceptionSpec(type->getExceptionSpecType()))
        add(type->canThrow());
      finish(&Symbol::linking);
    }
  }

  void describeVariable(const VarDecl& variable) {
    if (const VarDecl* initialized = variable.getInitializingDeclaration();
        initialized != nullptr && !initialized->getType()->isUndeducedType()) {
      at_ = initialized->getLocation();
      addInterface(variable);
      add(variable.getTLSKind());
      addCode(initialized->getInit());
      finish(&Symbol::content);
    }
    if (variable.isUsed(/*CheckUsedAttr=*/false)) {
      addInterface(variable);
      add(variable.hasDefinition());
      finish(&Symbol::linking);
    }
  }

  void describeTag(const TagDecl& tag) {
    if (!tag.isCompleteDefinition() || tag.isDependentType())
      return;
    at_ = tag.getLocation();
    addAttributes(tag);
    add(tag.getVisibility());
    if (const auto* enumeration = dyn_cast<EnumDecl>(&tag)) {
      addType(enumeration->getIntegerType());
      for (const EnumConstantDecl* constant : enumeration->enumerators())
        add(llvm::hash_value(constant->getInitVal()));
    } else {
      addLayout(cast<RecordDecl>(tag));
    }
    finish(&Symbol::content);
  }

  void addLayout(const RecordDecl& record) {
    const ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    add(static_cast<uint64_t>(layout.getSize().getQuantity()));
    add(static_cast<uint64_t>(layout.getAlignment().getQuantity()));
    for (const FieldDecl* field : record.fields()) {
      at_ = field->getLocation();
      addType(field->getType());
      add(layout.getFieldOffset(field->getFieldIndex()));
    }
    const auto* type = dyn_cast<CXXRecordDecl>(&record);
    if (type == nullptr)
      return;
    at_ = record.getLocation();
    add(type->getTemplateSpecializationKind() == TSK_ExplicitSpecialization ? 1 : 0);
    for (const CXXBaseSpecifier& base : type->bases())
      addType(base.getType());
    // No expression names these calls. The unit may not have declared the destructor yet.
    for (const CXXMethodDecl* method : type->methods()) {
      if (method->isVirtual() && !method->isImplicit())
        mention(method);
      else if (method->isVirtual() || isa<CXXDestructorDecl>(method))
        follow(*method);
    }
  }

  /// -fvisibility does not apply to what another unit defines.
  static Visibility visibilityOf(const DeclaratorDecl& declaration) {
    const auto* function = dyn_cast<FunctionDecl>(&declaration);
    const bool isDefined = function != nullptr ? function->isDefined()
                                               : cast<VarDecl>(declaration).hasDefinition() !=
                                                     VarDecl::DeclarationOnly;
    const LinkageInfo linkage = declaration.getLinkageAndVisibility();
    return isDefined || linkage.isVisibilityExplicit() ? linkage.getVisibility()
                                                       : DefaultVisibility;
  }

  /// What any redeclaration, or a pragma, may add to.
  void addInterface(const DeclaratorDecl& declaration) {
    addType(declaration.getType());
    addAttributes(declaration);
    add(declaration.isExternallyVisible() ? 1 + visibilityOf(declaration) : 0);
    if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
      add(mixHash(function->getTemplateSpecializationKind(), function->isNoReturn() ? 1 : 0));
    else
      add(cast<VarDecl>(declaration).getTemplateSpecializationKind());
  }

  /// In any order, and without those that only ask for warnings. Visibility counts by its effect.
  void addAttributes(const Decl& declaration) {
    std::set<uint64_t> all;
    for (const Attr* attribute : declaration.attrs()) {
      if (isa<DeprecatedAttr, WarnUnusedResultAttr, UnusedAttr, FormatAttr, PreferredNameAttr,
              VisibilityAttr>(attribute))
        continue;
      const auto [known, isNew] = attributes_.try_emplace(attribute);
      if (isNew) {
        std::string text;
        llvm::raw_string_ostream stream(text);
        attribute->printPretty(stream, context_.getPrintingPolicy());
        known->second = mixHash(attribute->getKind(), llvm::xxHash64(stream.str()));
      }
      all.insert(known->second);
      if (const auto* cleanup = dyn_cast<CleanupAttr>(attribute))
        mention(cleanup->getFunctionDecl());
    }
    for (const Decl* each : declaration.redecls())
      for (const uint64_t ignored : recording_.ignoredAttributesOf(each->getLocation()))
        all.insert(ignored);
    for (const uint64_t each : all)
      add(each);
    if (!all.empty())
      add(declaration.getMaxAlignment());
  }

  /// Its initialiser is among the children of its statement.
  void addLocal(const Decl* declaration) {
    const auto* variable = dyn_cast_or_null<VarDecl>(declaration);
    if (variable == nullptr)
      return;
    addType(variable->getType());
    addAttributes(*variable);
    add(variable->getStorageClass());
    if (const auto* decomposed = dyn_cast<DecompositionDecl>(variable))
      for (const BindingDecl* binding : decomposed->bindings())
        if (const VarDecl* holder = binding->getHoldingVar())
          addCode(holder->getInit());
  }

  /// Not recursive: generated code may chain thousands of operators.
  void addCode(const Stmt* code) {
    const SourceLocation outer = at_;
    const bool isWrittenHere = isWritten_ && !std::exchange(inCode_, true);
    for (llvm::SmallVector<const Stmt*, 32> open{code}; !open.empty();) {
      const Stmt* node = open.pop_back_val();
      const auto* expression = dyn_cast_or_null<Expr>(node);
      if (node == nullptr || (expression != nullptr && expression->isInstantiationDependent()))
        continue;
      add(node->getStmtClass());
      if (isWrittenHere && !isa<ImplicitCastExpr>(node))
        if (const SourceLocation at = expression ? expression->getExprLoc() : node->getBeginLoc();
            at.isValid())
          at_ = at;
      if (expression != nullptr)
        addType(expression->getType());
      Visit(node);
      const auto* lambda = dyn_cast<LambdaExpr>(node);
      const size_t first = open.size();
      for (const Stmt* child : node->children())
        if (lambda == nullptr || !lambda->isGenericLambda() || child != lambda->getBody())
          open.push_back(child);
      std::reverse(open.begin() + first, open.end());
    }
    inCode_ &= !isWrittenHere;
    at_ = outer;
  }

  void addValue(const Expr& expression) {
    if (Expr::EvalResult value; expression.EvaluateAsInt(value, context_))
      add(llvm::hash_value(value.Val.getInt()));
  }

  void addWhetherComplete(QualType type) {
    addType(type);
    const TagDecl* tag = tagBehind(type);
    add(tag != nullptr && tag->getDefinition() == nullptr &&
                !isa<ClassTemplateSpecializationDecl>(tag)
            ? 1
            : 0);
  }

  void addType(QualType type) {
    add(symbols_.idOf(type));
    if (const TagDecl* tag = type.isNull() ? nullptr : tagBehind(type.getCanonicalType()))
      follow(*tag);
    // Only to explain a change: `typename Traits<T>::type` leaves no other trace of Traits.
    if (const auto* alias = type.isNull() ? nullptr : type->getAs<TypedefType>();
        alias != nullptr && alias->getDecl()->isCXXClassMember() &&
        !alias->getDecl()->isTemplated())
      follow(*alias->getDecl());
  }

  void mention(const ValueDecl* declaration) {
    if (declaration == nullptr)
      return;
    const auto* variable = dyn_cast<VarDecl>(declaration);
    if (isa<BindingDecl>(declaration) || (variable != nullptr && variable->isLocalVarDeclOrParm() &&
                                          !variable->isLocalExternDecl())) {
      add(declaration->getIdentifier() != nullptr ? llvm::xxHash64(declaration->getName()) : 0);
      return;
    }
    add(symbols_.idOf(*declaration));
    if (const auto* constant = dyn_cast<EnumConstantDecl>(declaration))
      add(llvm::hash_value(constant->getInitVal()));
    follow(*declaration);
  }

  void follow(const Decl& declaration) {
    const uint32_t target = enqueue(declaration);
    if (!isWritten_) {
      if (followed_.insert({target, 0}).second)
        facts_.symbols[current_].leadsTo.push_back(target);
    } else if (const Place place = facts_.watchedPlace(recording_.placeOf(at_));
               target != current_ && followed_.insert({target, place.line}).second) {
      facts_.references.push_back({place, target, current_, Reference::Kind::Implied});
    }
  }

  void add(uint64_t value) { hash_ = mixHash(hash_, value); }
  void finish(uint64_t Symbol::* part) { facts_.symbols[current_].*part = std::exchange(hash_, 0); }

  Symbols& symbols_;
  ASTContext& context_;
  Recording& recording_;
  UnitMeaning& facts_;
  std::vector<const Decl*> queue_;
  std::vector<bool> queued_; // By symbol.
  llvm::DenseSet<const Decl*> emitted_;
  llvm::DenseMap<const Attr*, uint64_t> attributes_;

  // Of the symbol being described.
  uint32_t current_ = 0;
  bool isWritten_ = false;
  bool inCode_ = false; // A default argument counts as standing where the call does.
  SourceLocation at_;
  uint64_t hash_ = 0;
  llvm::DenseSet<std::pair<uint32_t, unsigned>> followed_; // Symbols, each with a line.
};

} // namespace

void recordMeaning(Symbols& symbols, const std::vector<const clang::Decl*>& handedOver) {
  MeaningRecorder(symbols).run(handedOver);
}

} // namespace incmap::inline cut
