#include <clang/AST/DeclTemplate.h>
#include <clang/Index/USRGeneration.h>
#include <llvm/Support/xxhash.h>

#include <set>

#include "checker/frontend/lowering.h"
#include "checker/frontend/user_code.h"

namespace tensor_tidy {
namespace {

constexpr int kMaxFieldNesting = 8;
/// A library class with more fields than this is not plain data, even if they are public.
constexpr int kMaxOpenFields = 8;

const clang::CXXRecordDecl* usableRecord(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record && record->hasDefinition() ? record->getDefinition() : nullptr;
}

bool holdsUnknownType(clang::QualType type, int depth = 0) {
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition() || depth > kMaxFieldNesting) return false;
  if (record->isInvalidDecl() || record->getName() == kUnknownTypeTemplate) return true;
  return llvm::any_of(record->bases(), [&](const auto& base) { return holdsUnknownType(base.getType(), depth + 1); }) ||
         llvm::any_of(record->fields(),
                      [&](const clang::FieldDecl* field) { return holdsUnknownType(field->getType(), depth + 1); });
}

bool hasSize(clang::QualType type) {
  if (type->isDependentType() || type->containsErrors() || type->isPlaceholderType() || type->isUndeducedType() ||
      type->isFunctionType() || type->isIncompleteType() || !type->isConstantSizeType()) {
    return false;
  }
  const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
  return !tag || !tag->isInvalidDecl();
}

std::optional<std::pair<std::int64_t, std::int64_t>> runOfValues(const clang::EnumDecl& enumeration) {
  std::set<std::int64_t> values;
  for (const clang::EnumConstantDecl* enumerator : enumeration.enumerators())
    values.insert(enumerator->getInitVal().tryExtValue().value_or(0));
  if (values.size() < 2 || *values.rbegin() != *values.begin() + std::ssize(values) - 1) return {};
  return std::pair(*values.begin(), *values.rbegin());
}

bool showsItsFields(const clang::CXXRecordDecl& record) {
  const auto isPublic = [](const clang::FieldDecl* field) { return field->getAccess() == clang::AS_public; };
  return !record.isDynamicClass() && llvm::range_size(record.fields()) <= kMaxOpenFields &&
         llvm::all_of(record.fields(), isPublic);
}

}  // namespace

std::string qualifiedName(const clang::DeclContext* context) {
  std::string name;
  for (; context; context = context->getParent()) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(context);
    if (!named || context->isInlineNamespace() || !named->getIdentifier()) continue;
    name.insert(0, name.empty() ? named->getName().str() : named->getName().str() + "::");
  }
  return name;
}

Element Lowering::elementOf(clang::QualType qualified, int depth) {
  const clang::Type* type = qualified.getCanonicalType()->getBaseElementTypeUnsafe();
  if (type->isPointerType() || type->isReferenceType()) return Element::Object;
  if (!hasSize({type, 0}) || depth > kMaxFieldNesting) return Element::Unknown;
  if (type->isBooleanType()) return Element::Bool;
  if (type == context_.CharTy.getTypePtr() || type->isStdByteType()) return Element::Char;
  const std::int64_t size = context_.getTypeSizeInChars(type).getQuantity();
  if (type->isIntegralOrEnumerationType()) return integerElement(size, type->isUnsignedIntegerOrEnumerationType());
  if (const auto* complex = type->getAs<clang::ComplexType>()) return elementOf(complex->getElementType());
  if (type->isRealFloatingType()) {
    return size == 2   ? Element::Float16
           : size == 4 ? Element::Float32
           : size == 8 ? Element::Float64
                       : Element::Unknown;
  }
  const clang::CXXRecordDecl* record = usableRecord({type, 0});
  if (!record) return Element::Unknown;
  // A library's 16-bit float is a struct around an integer, and its model knows better.
  if (size == 2 && (depth > 0 || qualified->isArrayType()) && !record->isInvalidDecl())
    return lower({type, 0})->element;
  if (const auto known = elementOf_.find(type); known != elementOf_.end()) return known->second;

  llvm::SmallSetVector<Element, 4> found;
  if (record->isDynamicClass()) found.insert(Element::Object);
  for (const clang::CXXBaseSpecifier& base : record->bases()) {
    const clang::CXXRecordDecl* parent = usableRecord(base.getType());
    if (parent && !parent->isEmpty()) found.insert(elementOf(base.getType(), depth + 1));
  }
  for (const clang::FieldDecl* field : record->fields()) {
    if (found.contains(Element::Object)) break;
    found.insert(field->isBitField() ? Element::Unknown : elementOf(field->getType(), depth + 1));
  }
  const Element uniform = found.size() == 1 ? found[0] : Element::Unknown;
  return elementOf_[type] = found.contains(Element::Object) ? Element::Object : uniform;
}

Field Lowering::lower(const clang::FieldDecl& field) {
  std::string name = field.getNameAsString();
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(field.getParent());
  if (record && record->isLambda() && field.getFieldIndex() < record->capture_size()) {
    const clang::LambdaCapture& capture = *record->getCapture(field.getFieldIndex());
    if (capture.capturesVariable()) name = capture.getCapturedVar()->getNameAsString();
  }
  if (name.empty()) name = "$" + std::to_string(field.getFieldIndex());
  return {name, lower(field.getType())};
}

void Lowering::lowerArguments(llvm::ArrayRef<clang::TemplateArgument> arguments, std::vector<const Type*>& types,
                              std::vector<std::int64_t>& numbers) {
  for (const clang::TemplateArgument& argument : arguments) {
    if (argument.getKind() == clang::TemplateArgument::Type) {
      types.push_back(lower(argument.getAsType()));
    } else if (argument.getKind() == clang::TemplateArgument::Integral) {
      numbers.push_back(argument.getAsIntegral().tryExtValue().value_or(0));
    } else if (argument.getKind() == clang::TemplateArgument::Pack) {
      lowerArguments(argument.getPackAsArray(), types, numbers);
    }
  }
}

void Lowering::describeRecord(Type& type, const clang::CXXRecordDecl& declared) {
  type.kind = Type::Kind::Record;
  type.name = qualifiedName(&declared);
  if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&declared)) {
    const llvm::ArrayRef<clang::TemplateArgument> arguments = instance->getTemplateArgs().asArray();
    lowerArguments(arguments, type.arguments, type.numberArguments);
    type.targetIsConst = !arguments.empty() && arguments[0].getKind() == clang::TemplateArgument::Type &&
                         arguments[0].getAsType().isConstQualified();
  }
  if (type.name == "std::array" && !type.arguments.empty() && !type.numberArguments.empty()) {
    type.kind = Type::Kind::Array;
    type.target = type.arguments[0];
    type.count = type.numberArguments[0];
    return;
  }
  const clang::CXXRecordDecl* record = declared.getDefinition();
  type.isUser = isUserCode(sources_, (record ? record : &declared)->getLocation());
  type.isClosure = declared.isLambda();
  if (type.isUser && record) userClasses_.emplace_back(&type, record);
  for (const LibraryModel* library : libraries_) library->classify(type);
  if (!record || type.role != Type::Role::Plain) return;
  type.endsProgram = record->isCompleteDefinition() && record->isAnyDestructorNoReturn();
  for (const clang::CXXBaseSpecifier& base : record->bases()) {
    const Type* parent = lower(base.getType());
    type.bases.push_back(parent);
    llvm::append_range(type.fields, parent->fields);
    const std::vector<const clang::FieldDecl*> inherited = fieldsOf_.lookup(parent);
    llvm::append_range(fieldsOf_[&type], inherited);
    if (parent->role != Type::Role::Plain) std::tie(type.role, type.target) = std::pair(parent->role, parent->target);
  }
  if (type.isUser || showsItsFields(*record)) {
    for (const clang::FieldDecl* field : record->fields()) type.fields.push_back(lower(*field));
    llvm::append_range(fieldsOf_[&type], record->fields());
  }
  const auto resistsMoving = [&](const clang::FieldDecl* field) {
    return field->getType().isConstQualified() && !field->getType().isTriviallyCopyableType(context_);
  };
  type.isCopiedWhenRelocated = type.isUser && record->hasSimpleCopyConstructor() &&
                               record->hasNonTrivialCopyConstructor() &&
                               (!record->hasMoveConstructor() || llvm::any_of(record->fields(), resistsMoving));
  type.hasOwnTransfer = type.isUser && llvm::any_of(record->ctors(), [](const clang::CXXConstructorDecl* constructor) {
                          return constructor->isCopyOrMoveConstructor() && constructor->isUserProvided();
                        });
}

const Type* Lowering::lower(clang::QualType written) {
  const clang::QualType source =
      written.isNull() ? context_.DependentTy : written.getCanonicalType().getUnqualifiedType();
  if (const Type* known = typeOf_.lookup(source.getTypePtr())) return known;
  Type& type = program_.types.emplace_back();
  typeOf_[source.getTypePtr()] = &type;
  if (source->isDependentType() || source->containsErrors()) return &type;
  if (llvm::SmallString<256> usr;
      clang::isExternallyVisible(source->getLinkage()) && !clang::index::generateUSRForType(source, context_, usr))
    type.identity = llvm::xxh3_64bits(usr);
  const bool isGuessed = context_.getDiagnostics().hasErrorOccurred() && holdsUnknownType(source);
  if (hasSize(source) && !source->isReferenceType() && !isGuessed)
    type.size = context_.getTypeSizeInChars(source).getQuantity();
  type.element = elementOf(source);
  if (isGuessed && type.element != Element::Object) type.element = Element::Unknown;

  if (source->isVoidType()) {
    type.kind = Type::Kind::Void;
  } else if (source->isIntegralOrEnumerationType()) {
    type.kind = Type::Kind::Integer;
    type.isUnsigned = source->isUnsignedIntegerType() && !source->isEnumeralType();
    if (const clang::EnumDecl* enumeration = source->getAsEnumDecl()) {
      type.name = qualifiedName(enumeration);
      if (isUserCode(sources_, enumeration->getLocation())) type.enumerators = runOfValues(*enumeration);
    }
    for (const LibraryModel* library : libraries_) library->classify(type);
  } else if (source->isRealFloatingType()) {
    type.kind = Type::Kind::Float;
  } else if (source->isPointerType() || source->isReferenceType() || source->isNullPtrType()) {
    type.kind = source->isReferenceType() ? Type::Kind::Reference : Type::Kind::Pointer;
    const clang::QualType target = source->isNullPtrType() ? context_.VoidTy : source->getPointeeType();
    type.targetIsConst = target.isConstant(context_);
    type.target = lower(target);
  } else if (const clang::ArrayType* array = context_.getAsArrayType(source)) {
    type.kind = Type::Kind::Array;
    type.target = lower(array->getElementType());
    if (const auto* sized = llvm::dyn_cast<clang::ConstantArrayType>(array)) type.count = sized->getSExtSize();
  } else if (source->isFunctionType()) {
    type.kind = Type::Kind::Function;
  } else if (const clang::CXXRecordDecl* record = source->getAsCXXRecordDecl()) {
    describeRecord(type, *record);
  }
  if (type.role != Type::Role::Plain) type.element = Element::Object;
  type.spelling =
      type.name.empty() && source->isBuiltinType() ? source.getAsString(context_.getPrintingPolicy()) : type.name;
  return &type;
}

}  // namespace tensor_tidy
