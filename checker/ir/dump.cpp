#include "checker/ir/dump.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace tensor_tidy {
namespace {

constexpr auto kExprKinds = std::to_array<llvm::StringLiteral>(
    {"unknown", "number", "text",      "zero",      "function", "variable", "this",   "member",
     "load",    "decay",  "alias",     "convert",   "binary",   "assign",   "update", "conditional",
     "comma",   "call",   "aggregate", "temporary", "list",     "new",      "delete", "throw"});
constexpr auto kStmtKinds =
    std::to_array<llvm::StringLiteral>({"block", "evaluate", "declare", "initialize", "if", "loop", "foreach", "switch",
                                        "case", "try", "break", "continue", "return", "goto", "label", "stop"});
constexpr auto kOperators = std::to_array<llvm::StringLiteral>(
    {"+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "<<", ">>", "&", "|", "^"});
static_assert(kExprKinds.size() == static_cast<std::size_t>(Expr::Kind::Throw) + 1);
static_assert(kStmtKinds.size() == static_cast<std::size_t>(Stmt::Kind::Stop) + 1);
static_assert(kOperators.size() == static_cast<std::size_t>(Operator::Xor) + 1);

std::string qualified(const Function& function) {
  return function.scope.empty() ? function.name : function.scope + "::" + function.name;
}

void dump(const Expr& expr, llvm::raw_ostream& out) {
  if (expr.kind == Expr::Kind::Number) {
    out << expr.number;
    return;
  }
  if (expr.variable) {
    out << expr.variable->name;
    return;
  }
  const bool hasOperator = expr.kind == Expr::Kind::Binary || expr.kind == Expr::Kind::Update;
  out << '(' << kExprKinds[static_cast<std::size_t>(expr.kind)];
  if (hasOperator) out << ' ' << kOperators[static_cast<std::size_t>(expr.op)];
  if (expr.kind == Expr::Kind::Convert || expr.kind == Expr::Kind::New) out << ' ' << spell(*expr.type);
  if (expr.function && expr.kind != Expr::Kind::Member) out << ' ' << qualified(*expr.function);
  if (!expr.text.empty()) llvm::printEscapedString(expr.text, out << ' ');
  for (const Expr* operand : expr.operands) dump(*operand, out << ' ');
  out << ')';
}

void dump(const Program& program, const Stmt& stmt, unsigned depth, llvm::raw_ostream& out) {
  out.indent(2 * depth) << kStmtKinds[static_cast<std::size_t>(stmt.kind)];
  if (stmt.kind == Stmt::Kind::Declare) out << ' ' << spell(*stmt.variable->type) << ' ' << stmt.variable->name;
  for (const std::string* name : {&stmt.label, &stmt.field.name}) {
    if (!name->empty()) out << ' ' << *name;
  }
  if (stmt.value) dump(*stmt.value, out << ' ');
  if (stmt.range.begin != 0) out << "  ; line " << program.positions[stmt.range.begin].line;
  out << '\n';
  for (const Stmt* child : stmt.children) dump(program, *child, depth + 1, out);
}

}  // namespace

std::string spell(const Type& type) {
  if (type.isAddress()) return spell(*type.target) + (type.kind == Type::Kind::Pointer ? "*" : "&");
  if (type.kind == Type::Kind::Array) return spell(*type.target) + "[" + std::to_string(type.count) + "]";
  if (type.spelling.empty()) return type.isClosure ? "closure" : "unknown";
  return type.role == Type::Role::Plain || !type.target ? type.spelling
                                                        : type.spelling + "<" + spell(*type.target) + ">";
}

void dump(const Program& program, llvm::raw_ostream& out) {
  for (const Function* function : program.definitions) {
    out << spell(*function->result) << ' ' << qualified(*function) << '(';
    llvm::interleaveComma(function->body->parameters, out,
                          [&](const Variable* parameter) { out << spell(*parameter->type) << ' ' << parameter->name; });
    out << ")  ; " << function->usr << '\n';
    dump(program, *function->body->statement, 1, out);
  }
}

}  // namespace tensor_tidy
