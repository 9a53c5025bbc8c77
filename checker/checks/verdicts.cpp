#include "checker/checks/verdicts.h"

#include <llvm/Support/FormatVariadic.h>

#include <map>

#include "checker/checks/callers.h"
#include "checker/checks/findings.h"
#include "checker/checks/registry.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

using Kind = Verdict::Kind;

void raise(Verdict& verdict, Kind kind, const std::string& reason) {
  if (kind <= verdict.kind) return;
  verdict.kind = kind;
  verdict.reason = reason;
}

/// What is known of one property of one site.
struct Evidence {
  Verdict byItself;  ///< From the runs of the functions that hold the site, on any arguments.
  Verdict byEntryPoints;
  Verdict byFaults;
};

struct Listed {
  std::string name;
  std::vector<SiteKind> kinds = {};  ///< A macro may put several sites at one place.
  std::vector<const Function*> functions = {};
  std::string whyUnreached = "no path that the checker follows reaches it";
  std::array<Evidence, kProperties.size()> evidence = {};

  Evidence& of(Property property) { return evidence[static_cast<std::size_t>(property)]; }
};

class Judge {
 public:
  Judge(const Program& program, const UnitAnalysis& analysis) : program_(program), analysis_(analysis) {}

  void list(llvm::ArrayRef<LibraryModel*> libraries) {
    for (const Expr& expr : program_.expressions) {
      const SiteKind kind = expr.kind == Expr::Kind::Function ? SiteKind::None : analysis_.sites.lookup(expr.function);
      if (kind != SiteKind::None && program_.positions[expr.location].line != 0)
        add(expr.location, expr.function->name, kind);
    }
    // A library may make a view for the user, as in `mats.emplace_back(rows, cols, type, data)`.
    llvm::DenseSet<Location> unlisted;
    for (const Run& run : analysis_.runs) {
      for (const Visit& visit : run.visits) {
        if (!sites_.contains(visit.site)) unlisted.insert(visit.site);
      }
    }
    for (const Function* function : program_.definitions) {
      forEachExpr(*function->body->statement, [&](const Mention& mention) {
        const Expr& expr = *mention.expr;
        if (!expr.function) return;
        if (expr.location != 0 && unlisted.erase(expr.location))
          add(expr.location, expr.function->name, SiteKind::Wrap);
        const auto site = sites_.find(expr.location);
        if (site != sites_.end() && !llvm::is_contained(site->second.functions, function))
          site->second.functions.push_back(function);
      });
    }
    for (const UnreadName& unread : program_.unreadNames) {
      for (const LibraryModel* library : libraries) {
        for (const auto& [name, kind] : library->siteNames()) {
          if (name != unread.name || sites_.contains(unread.location)) continue;
          add(unread.location, unread.name, kind).whyUnreached =
              unread.isInTemplate
                  ? "it is in a template that this file does not instantiate"
                  : "it is in code that does not compile, or is compiled out: " + program_.remedyAt(unread.location);
        }
      }
    }
  }

  void weigh() {
    const llvm::DenseSet<const Function*> entryPoints = findEntryPoints(program_, analysis_.runs);
    for (const Run& run : analysis_.runs) {
      const bool isEntryPoint = entryPoints.contains(run.entry);
      for (const Visit& visit : run.visits) {
        const auto site = sites_.find(visit.site);
        if (site == sites_.end()) continue;
        const Kind kind = visit.doubt.empty() ? Kind::Proved : Kind::Unknown;
        Evidence& evidence = site->second.of(visit.property);
        if (llvm::is_contained(site->second.functions, run.entry)) raise(evidence.byItself, kind, visit.doubt);
        if (isEntryPoint) raise(evidence.byEntryPoints, kind, visit.doubt);
      }
      for (const Fault& fault : run.faults) weigh(run, fault);
      if (!run.drop.empty()) drops_[run.entry] = run.drop;
    }
  }

  std::vector<Site> verdicts() {
    std::vector<Site> result;
    for (auto& [location, listed] : sites_) {
      Site& site = result.emplace_back(location, listed.name);
      for (const Property property : kProperties) {
        if (llvm::none_of(listed.kinds, [&](SiteKind kind) { return appliesTo(property, kind); })) continue;
        const Evidence& evidence = listed.of(property);
        Verdict verdict = evidence.byItself.kind == Kind::Proved ? evidence.byItself : evidence.byEntryPoints;
        raise(verdict, evidence.byFaults.kind, evidence.byFaults.reason);
        // Code after a dropped path is not dead.
        for (const Function* function :
             verdict.kind == Kind::Unreached ? listed.functions : std::vector<const Function*>()) {
          if (drops_.contains(function)) raise(verdict, Kind::Unknown, drops_.at(function));
        }
        if (verdict.kind == Kind::Unreached) verdict.reason = listed.whyUnreached;
        verdict.property = property;
        site.verdicts.push_back(std::move(verdict));
      }
    }
    return result;
  }

 private:
  Listed& add(Location location, const std::string& name, SiteKind kind) {
    Listed& site = sites_.try_emplace(location, name).first->second;
    if (!llvm::is_contained(site.kinds, kind)) site.kinds.push_back(kind);
    return site;
  }

  void weigh(const Run& run, const Fault& fault) {
    const CheckInfo& check = *findCheck(fault.finding.check);
    if (!check.property || isReplacedByCallers(run, fault, analysis_.followed)) return;
    const Feasibility feasibility = feasibilityIn(run, fault);
    const bool isError = check.severity == Severity::Error && feasibility.kind == Feasibility::Kind::Manifest;
    const std::string reason = feasibility.kind == Feasibility::Kind::Manifest
                                   ? fault.finding.message
                                   : llvm::formatv("it fails if {0} at {1}, which may never happen",
                                                   feasibility.condition, program_.lineOf(feasibility.location))
                                         .str();
    for (const Location location : {fault.finding.site, fault.finding.origin.location}) {
      const auto site = sites_.find(location);
      // A model call is the origin of what is wrong with its result, and has no part in it.
      if (site == sites_.end() || (location != fault.finding.site && *check.property == Property::Kind)) continue;
      raise(site->second.of(*check.property).byFaults, isError ? Kind::Faulty : Kind::Unknown, isError ? "" : reason);
    }
  }

  const Program& program_;
  const UnitAnalysis& analysis_;
  std::map<Location, Listed> sites_;
  llvm::DenseMap<const Function*, std::string> drops_;
};

}  // namespace

std::vector<Site> judgeSites(const Program& program, const UnitAnalysis& analysis,
                             llvm::ArrayRef<LibraryModel*> libraries) {
  Judge judge(program, analysis);
  judge.list(libraries);
  judge.weigh();
  return judge.verdicts();
}

}  // namespace tensor_tidy
