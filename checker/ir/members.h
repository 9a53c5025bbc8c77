// Lists each node's members once, for both writing and reading. `Node` is the node's type, const or not.
#pragma once

#include <concepts>

#include "checker/ir/program.h"

namespace tensor_tidy {

template <typename Node, typename Kind>
concept Is = std::same_as<std::remove_const_t<Node>, Kind>;

/// A struct that is listed here.
template <typename T>
concept HasMembers = requires(T node) { forEachMember(node, [](auto & ...) {}); };

void forEachMember(Is<Position> auto& n, auto&& visit) { visit(n.file, n.line, n.column); }
void forEachMember(Is<SourceRange> auto& n, auto&& visit) { visit(n.begin, n.end); }
void forEachMember(Is<UnreadName> auto& n, auto&& visit) { visit(n.name, n.location, n.isInTemplate); }
void forEachMember(Is<Field> auto& n, auto&& visit) { visit(n.name, n.type, n.isSettled, n.initializer); }

void forEachMember(Is<Type> auto& n, auto&& visit) {
  visit(n.kind, n.role, n.name, n.spelling, n.identity, n.size, n.isUnsigned, n.enumerators, n.element, n.target,
        n.targetIsConst, n.count, n.arguments, n.numberArguments, n.bases, n.fields, n.isUser, n.isSetting,
        n.endsProgram, n.hasOwnTransfer, n.isClosure, n.isCopiedWhenRelocated, n.methods);
}

void forEachMember(Is<Variable> auto& n, auto&& visit) {
  visit(n.name, n.usr, n.type, n.location, n.typeRange, n.isConst, n.isStatic, n.isWritten, n.isResult, n.mentions,
        n.initializer);
}

void forEachMember(Is<Function> auto& n, auto&& visit) {
  visit(n.kind, n.transfer, n.name, n.scope, n.usr, n.owner, n.result, n.parameters, n.requiredParameters,
        n.templateArguments, n.numberArguments, n.comment, n.location, n.isUser, n.isConst, n.isForRvalues,
        n.isDefaulted, n.hasOnlyLocalCallers, n.neverReturns, n.neverThrows, n.isVariadic, n.isVirtual, n.isOverridden,
        n.isInstantiation, n.isInHeader, n.declaredIn, n.overridden, n.lenders, n.body);
}

void forEachMember(Is<Expr> auto& n, auto&& visit) {
  visit(n.kind, n.op, n.isLvalue, n.isMovable, n.isConst, n.isDefault, n.isVirtual, n.isAddressTaken, n.isDiscarded,
        n.isBroken, n.isExplicit, n.isBraced, n.type, n.number, n.fraction, n.text, n.parameterName, n.variable,
        n.function, n.operands, n.location, n.range);
}

void forEachMember(Is<Stmt> auto& n, auto&& visit) {
  visit(n.kind, n.testsAfterBody, n.coversAll, n.isInBlock, n.isFromMacro, n.label, n.value, n.variable, n.field,
        n.children, n.range);
}

void forEachMember(Is<Body> auto& n, auto&& visit) { visit(n.parameters, n.statement, n.callees, n.size, n.isTooDeep); }

void forEachMember(Is<Program> auto& n, auto&& visit) {
  visit(n.types, n.functions, n.variables, n.expressions, n.statements, n.bodies, n.definitions, n.files, n.positions,
        n.ownLocations, n.constants, n.unreadNames, n.missingHeader);
}

/// The tables that pointers lead into.
auto tablesOf(Is<Program> auto& n) {
  return std::tie(n.types, n.functions, n.variables, n.expressions, n.statements, n.bodies);
}

}  // namespace tensor_tidy
