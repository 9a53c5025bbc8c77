#include "checker/analysis/reasons.h"

#include <llvm/Support/FormatVariadic.h>

namespace tensor_tidy {
namespace {

/// {0} is what is unknown, {1} the reason's name, {2} its line and {3} the remedy for broken code.
const char* patternFor(Reason::Kind kind) {
  switch (kind) {
    case Reason::Kind::None:
      return "{0} is not known here: test it first";
    case Reason::Kind::Parameter:
      return "{0} comes from the parameter '{1}', and a caller may pass anything: test it first";
    case Reason::Kind::Object:
      return "{0} comes from the state of the object, which other methods may change: test it first";
    case Reason::Kind::Member:
      return "{0} comes from the member '{1}', which other methods may change: test it first";
    case Reason::Kind::Global:
      return "{0} comes from the global '{1}', which other code may change: test it first";
    case Reason::Kind::NoBody:
      return "{0} comes from '{1}', which has no body here";
    case Reason::Kind::Indirect:
      return "{0} comes from the call at {2}, whose target is chosen at run time";
    case Reason::Kind::Library:
      return "{0} comes from '{1}' at {2}, whose result the checker cannot work out: test it first";
    case Reason::Kind::Model:
      return "{0} comes from a model whose signature is unknown: name it with --model, or test the result";
    case Reason::Kind::Broken:
      return "{0} depends on code at {2} that does not compile: {3}";
    case Reason::Kind::Unmodelled:
      return "{0} depends on an expression at {2} that the checker does not follow";
    case Reason::Kind::Description:
      return "{0} depends on the text of a dtype or a device at {2}: compare the values themselves";
    case Reason::Kind::Merge:
      return "{0} differs between paths that are merged at {2}: test it after that line";
    case Reason::Kind::Loop:
      return "{0} depends on what the loop at {2} changes: test it where it is used";
    case Reason::Kind::Budget:
      return "{0} depends on code at {2} that is past the budget of the analysis: split the function";
    case Reason::Kind::Recursion:
      return "{0} depends on the recursive call to '{1}' at {2}, which is not followed";
    case Reason::Kind::Jump:
      return "{0} depends on the jump at {2}, which is not followed: write it as a loop or a branch";
    case Reason::Kind::Exception:
      return "{0} depends on where an exception leaves the 'try' at {2}";
    case Reason::Kind::Presumption:
      return "{0} rests on '{1}' at {2}, which has no body here, leaving an earlier answer as it was: keep the "
             "answer in a variable";
  }
  llvm_unreachable("every kind has a pattern");
}

}  // namespace

std::string Reason::explain(const Program& program, const std::string& subject) const {
  return llvm::formatv(/*Validate=*/false, patternFor(kind), subject, name, program.lineOf(location),
                       program.remedyAt(location));
}

ReasonId Reasons::add(Reason reason) {
  const Key key = keyOf(reason.kind, reason.name, reason.location, llvm::hash_combine_range(reason.sources));
  const auto [entry, isNew] = byKey_.try_emplace(key, static_cast<ReasonId>(reasons_.size()));
  if (isNew) reasons_.push_back(std::move(reason));
  return entry->second;
}

}  // namespace tensor_tidy
