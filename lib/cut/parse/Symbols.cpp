#include "cut/parse/Symbols.h"

#include "source/ClangCompat.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/xxhash.h>

namespace incmap::inline cut {
namespace {

using namespace clang;

/// What the source has for it: the declaration itself, unless it was made from a template.
const Decl& asWritten(const Decl& declaration) {
  const Decl* pattern = nullptr;
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
    pattern = function->getTemplateInstantiationPattern();
  else if (const auto* variable = dyn_cast<VarDecl>(&declaration))
    pattern = variable->getTemplateInstantiationPattern();
  else if (const auto* record = dyn_cast<CXXRecordDecl>(&declaration))
    pattern = record->getTemplateInstantiationPattern();
  if (const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(&declaration);
      pattern == nullptr && instance != nullptr && !instance->isExplicitSpecialization())
    pattern = instance->getSpecializedTemplate()->getTemplatedDecl();
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): declarations are never temporary.
  return pattern != nullptr ? *pattern : declaration;
}

const Decl* definitionOf(const Decl& declaration) {
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
    return function->getDefinition();
  if (const auto* variable = dyn_cast<VarDecl>(&declaration))
    return variable->getDefinition();
  if (const auto* tag = dyn_cast<TagDecl>(&declaration))
    return tag->getDefinition();
  const auto* pattern = dyn_cast<TemplateDecl>(&declaration);
  return pattern != nullptr && pattern->getTemplatedDecl() != nullptr
             ? definitionOf(*pattern->getTemplatedDecl())
             : nullptr;
}

bool hasCLinkage(const Decl& declaration) {
  const auto* function = dyn_cast<FunctionDecl>(&declaration);
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  return (function != nullptr && function->isExternC()) ||
         (variable != nullptr && variable->isExternC());
}

/// Null if it has no name, not even through `typedef struct { ... } Name`.
const NamedDecl* namerOf(const Decl& declaration) {
  if (const auto* tag = dyn_cast<TagDecl>(&declaration); tag != nullptr && !tag->getDeclName())
    return tag->getTypedefNameForAnonDecl();
  const auto* named = dyn_cast<NamedDecl>(&declaration);
  return named != nullptr && named->getDeclName() ? named : nullptr;
}

std::string nameOf(const Decl& declaration) {
  if (const auto* guide = dyn_cast<CXXDeductionGuideDecl>(&declaration))
    return guide->getDeducedTemplate()->getNameAsString();
  if (const NamedDecl* named = namerOf(declaration))
    return named->getNameAsString();
  return isa<FileScopeAsmDecl>(declaration) ? "asm" : "(unnamed)";
}

} // namespace

uint64_t Symbols::idOf(const Decl& declaration) {
  const Decl* first = declaration.getCanonicalDecl();
  // The 1 ends any cycle, as of a type that is declared among its function's parameters.
  if (const auto [known, isNew] = ids_.try_emplace(first, 1); !isNew)
    return known->second;
  const uint64_t id = identify(*first);
  return ids_[first] = id;
}

uint64_t Symbols::idOf(QualType type) {
  if (type.isNull())
    return 0;
  const SplitQualType split = type.getCanonicalType().split();
  uint64_t id = ids_.lookup(split.Ty);
  if (id == 0) {
    id = identify(*split.Ty);
    ids_[split.Ty] = id;
  }
  return mixHash(id, split.Quals.getAsOpaqueValue());
}

uint64_t Symbols::hashOfLocation(const Decl& declaration) {
  const Place place = recording.placeOf(declaration.getLocation());
  if (place.file == nullptr)
    return 0;
  return mixHash(mixHash(place.file->id, place.line),
                 recording.sources->getSpellingColumnNumber(
                     recording.sources->getFileLoc(declaration.getLocation())));
}

uint64_t Symbols::identify(const Decl& declaration) {
  if (const auto* pattern = dyn_cast<FunctionTemplateDecl>(&declaration))
    return mixHash(idOf(*pattern->getTemplatedDecl()), pattern->getTemplateParameters()->size());
  // A name that stands for another is as good as any other way to say that.
  if (const auto* shadow = dyn_cast<UsingShadowDecl>(&declaration))
    return idOf(*shadow->getTargetDecl());
  const NamedDecl* named = namerOf(declaration);
  uint64_t id = isa<TypedefNameDecl>(declaration) ? Decl::Typedef : declaration.getKind();
  if (named != nullptr && named->getIdentifier() != nullptr)
    id = mixHash(id, llvm::xxHash64(named->getName()));
  else if (named != nullptr)
    id =
        mixHash(mixHash(id, static_cast<uint64_t>(named->getDeclName().getCXXOverloadedOperator())),
                idOf(named->getDeclName().getCXXNameType()));
  if (const auto* alias = dyn_cast<TypedefNameDecl>(&declaration))
    return mixHash(id, idOf(alias->getUnderlyingType()));
  if (isa<TranslationUnitDecl>(declaration) || hasCLinkage(declaration))
    return mixHash(id, 0);

  // Whichever declaration comes first puts these into the names of other symbols.
  if (const auto* tags = declaration.getAttr<AbiTagAttr>())
    for (const llvm::StringRef tag : tags->tags())
      id = mixHash(id, llvm::xxHash64(tag));
  if (const auto* tag = dyn_cast<TagDecl>(&declaration);
      tag != nullptr && context.getTargetInfo().getCXXABI().isMicrosoft())
    id = mixHash(id, tag->isClass() ? 1 : 0);

  const DeclContext* scope = declaration.getDeclContext()->getRedeclContext();
  if (scope->isFunctionOrMethod() || (named == nullptr && !isa<NamespaceDecl>(declaration)))
    id = mixHash(id, hashOfLocation(declaration));
  id = mixHash(id, idOf(*cast<Decl>(scope)));
  if (const auto* function = dyn_cast<FunctionDecl>(&declaration))
    return mixHash(id, signatureOf(*function));
  if (const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(&declaration))
    return mixHash(id, idOf(instance->getTemplateArgs().asArray()));
  if (const auto* instance = dyn_cast<VarTemplateSpecializationDecl>(&declaration))
    return mixHash(id, idOf(instance->getTemplateArgs().asArray()));
  return id;
}

/// Without the result and the exceptions, which Clang may work out only once it needs them.
uint64_t Symbols::signatureOf(const FunctionDecl& function) {
  uint64_t id = 0;
  if (const auto* type = function.getType()->getAs<FunctionProtoType>()) {
    id = mixHash(mixHash(type->getMethodQuals().getAsOpaqueValue(), type->getRefQualifier()),
                 type->isVariadic() ? 1 : 0);
    for (const QualType parameter : type->param_types())
      id = mixHash(id, idOf(parameter.getCanonicalType().getUnqualifiedType()));
  }
  if (const IdentifierInfo* suffix = function.getLiteralIdentifier())
    id = mixHash(id, llvm::xxHash64(suffix->getName()));
  if (const TemplateArgumentList* arguments = function.getTemplateSpecializationArgs())
    id = mixHash(mixHash(id, idOf(arguments->asArray())), idOf(*function.getPrimaryTemplate()));
  // Overloads may differ in nothing but their constraints, and then their bodies tell them apart.
  if (const Decl& pattern = asWritten(function); &pattern != &function)
    if (const Decl* body = definitionOf(pattern); body != nullptr && !body->isImplicit())
      id = mixHash(id, hashOfLocation(*body));
  return id;
}

uint64_t Symbols::idOf(llvm::ArrayRef<TemplateArgument> arguments) {
  uint64_t id = 0;
  for (const TemplateArgument& argument : arguments) {
    id = mixHash(id, argument.getKind());
    if (argument.getKind() == TemplateArgument::Type)
      id = mixHash(id, idOf(argument.getAsType()));
    else if (argument.getKind() == TemplateArgument::Integral)
      id = mixHash(id, llvm::hash_value(argument.getAsIntegral()));
    else if (argument.getKind() == TemplateArgument::Declaration)
      id = mixHash(id, idOf(*argument.getAsDecl()));
    else if (argument.getKind() == TemplateArgument::Pack)
      id = mixHash(id, idOf(argument.pack_elements()));
    else if (argument.getKind() == TemplateArgument::Template)
      if (const TemplateDecl* pattern = argument.getAsTemplate().getAsTemplateDecl())
        id = mixHash(id, idOf(*pattern));
  }
  return id;
}

/// Types that depend on a template's parameters are told apart only roughly. They matter only to
/// the identity of a template, for no code is made of them.
uint64_t Symbols::identify(const Type& type) {
  uint64_t id = mixHash(0, type.getTypeClass());
  const auto add = [&](uint64_t value) { id = mixHash(id, value); };
  if (const auto* builtin = dyn_cast<BuiltinType>(&type)) {
    add(builtin->getKind());
  } else if (const TagDecl* tag = type.getAsTagDecl()) {
    add(idOf(*tag));
  } else if (const QualType pointee = type.getPointeeType(); !pointee.isNull()) {
    add(idOf(pointee));
    if (const auto* member = dyn_cast<MemberPointerType>(&type); member && !type.isDependentType())
      add(idOf(*member->getMostRecentCXXRecordDecl()));
  } else if (const auto* array = dyn_cast<ArrayType>(&type)) {
    add(idOf(array->getElementType()));
    if (const auto* sized = dyn_cast<ConstantArrayType>(array))
      add(sized->getSize().getZExtValue());
  } else if (const auto* function = dyn_cast<FunctionType>(&type)) {
    add(idOf(function->getReturnType()));
    add(function->getCallConv());
    if (const auto* prototype = dyn_cast<FunctionProtoType>(function)) {
      add(prototype->isVariadic() ? 1 : 0);
      add(prototype->getMethodQuals().getAsOpaqueValue());
      for (const QualType parameter : prototype->param_types())
        add(idOf(parameter));
    }
  } else if (const auto* vector = dyn_cast<VectorType>(&type)) {
    add(mixHash(idOf(vector->getElementType()), vector->getNumElements()));
  } else if (const auto* complex = dyn_cast<ComplexType>(&type)) {
    add(idOf(complex->getElementType()));
  } else if (const auto* atomic = dyn_cast<AtomicType>(&type)) {
    add(idOf(atomic->getValueType()));
  } else if (const auto* integer = dyn_cast<BitIntType>(&type)) {
    add(mixHash(integer->getNumBits(), integer->isSigned() ? 1 : 0));
  } else if (const auto* parameter = dyn_cast<TemplateTypeParmType>(&type)) {
    add(mixHash(parameter->getDepth(), parameter->getIndex()));
  } else if (const auto* instance = dyn_cast<TemplateSpecializationType>(&type)) {
    if (const TemplateDecl* pattern = instance->getTemplateName().getAsTemplateDecl();
        isa_and_nonnull<ClassTemplateDecl>(pattern))
      add(mixHash(idOf(*pattern), idOf(instance->template_arguments())));
  }
  return id;
}

/// A member comes with its class.
PooledString Symbols::standardHeadersOf(const Decl& declaration) {
  const Decl* outermost = &declaration;
  while (!outermost->getDeclContext()->getRedeclContext()->isFileContext())
    outermost = cast<Decl>(outermost->getDeclContext()->getRedeclContext());
  const NamedDecl* named = namerOf(*outermost);
  if (named == nullptr || named->getIdentifier() == nullptr)
    return {};
  std::string scope;
  for (const DeclContext* outer = outermost->getDeclContext(); outer; outer = outer->getParent())
    if (const auto* space = dyn_cast<NamespaceDecl>(outer); space != nullptr && !space->isInline())
      scope.insert(0, space->getName().str() + "::");
  std::string headers =
      compat::standardHeadersOf(scope, named->getName(), context.getLangOpts().CPlusPlus);
  // Only <stdio.h> is bound to declare ::printf, and <cstdio> need not.
  if (const size_t last = headers.rfind(' '); scope.empty() && last != std::string::npos)
    headers = headers.substr(last + 1) + " " + headers.substr(0, last);
  return recording.strings.intern(headers);
}

uint32_t Symbols::indexOf(const Decl& declaration) {
  std::vector<Symbol>& all = recording.facts.symbols;
  const auto index = static_cast<uint32_t>(all.size());
  if (const auto [known, isNew] = indices_.try_emplace(declaration.getCanonicalDecl(), index);
      !isNew)
    return known->second;

  Symbol& symbol = all.emplace_back();
  symbol.id = idOf(declaration);
  symbol.name = recording.strings.intern(nameOf(declaration));
  const Decl& written = asWritten(declaration);
  for (const Decl* each : written.redecls())
    symbol.declarations.push_back(recording.placeOf(each->getLocation()));
  if (const Decl* definition = definitionOf(written))
    symbol.definition = recording.placeOf(definition->getLocation());
  symbol.isNamespace = isa<NamespaceDecl>(declaration);
  if (!recording.isWatched(written.getLocation()) && !symbol.isNamespace)
    symbol.standardHeaders = standardHeadersOf(declaration);
  return index;
}

} // namespace incmap::inline cut
