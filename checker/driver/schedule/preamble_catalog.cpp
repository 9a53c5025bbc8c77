#include "checker/driver/schedule/preamble_catalog.h"

#include <clang/Basic/Version.h>
#include <llvm/Support/Process.h>

#include <algorithm>

#include "checker/driver/cache/codec.h"
#include "checker/driver/parse/jobs.h"
#include "checker/driver/parse/preamble_fit.h"
#include "checker/driver/parse/umbrellas.h"
#include "checker/driver/sort_stably.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

/// Raise this when the Preamble struct, or the way in which preambles are parsed, changes.
constexpr int kFormat = 3;

}  // namespace

std::string PreambleCatalog::keyOf(const Flags& flags, const Store& store) {
  const auto variable = [](const char* name) { return llvm::sys::Process::GetEnv(name).value_or(""); };
  // A chained preamble names its parent by its full path.
  return report::digest(encode(kFormat, clang::getClangFullVersion(), store.folder(), flags.language, flags.gpu,
                               variable("CPATH"), variable("CPLUS_INCLUDE_PATH")));
}

PreambleCatalog::PreambleCatalog(const Flags& flags, const Store& store, InputChecker& inputs)
    : flags_(flags), key_(keyOf(flags, store)), store_(store), inputs_(inputs) {
  for (const std::string& name : store.namesStartingWith(key_ + "-")) {
    if (auto preamble = decode<Preamble>(store.get(name).value_or(""))) {
      const std::string id = preamble->id;
      entries_.emplace(id, Entry{std::move(*preamble)});
    }
  }
}

void PreambleCatalog::add(Preamble preamble) {
  // An entry that is there already has the same bytes, and chains that point to it.
  const std::string id = preamble.id;
  Entry& entry = entries_[id];
  entry.preamble = std::move(preamble);
  entry.inputsUnchanged = entry.intact = true;
}

bool PreambleCatalog::isAffected(Entry& entry, const IncludeFolder& folder) {
  const auto [known, isNew] = entry.affectedByFolder.try_emplace(folder.path);
  if (isNew) known->second = isAffectedByFolder(entry.preamble, folder.path);
  return known->second;
}

std::vector<PreambleCatalog::Entry*> PreambleCatalog::currentChain(const std::string& id, const Flags& flags) {
  std::vector<Entry*> chain;
  for (const std::string* next = &id; !next->empty(); next = &chain.front()->preamble.recipe.parent) {
    const auto found = entries_.find(*next);
    if (found == entries_.end()) return {};
    Entry& entry = found->second;
    const auto matters = [&](const IncludeFolder& folder) { return isAffected(entry, folder); };
    if (!llvm::equal(llvm::make_filter_range(flags.folders, matters), entry.preamble.recipe.folders)) return {};
    if (!entry.inputsUnchanged) entry.inputsUnchanged = inputs_.unchanged(entry.preamble.inputs);
    if (!*entry.inputsUnchanged) return {};
    chain.insert(chain.begin(), &entry);
  }
  return chain;
}

bool PreambleCatalog::isCurrent(const std::string& id, const Flags& flags) { return !currentChain(id, flags).empty(); }

PreambleChain PreambleCatalog::bestChain(const Flags& flags, const Reach& reach) {
  // Weighed before anything is read from disk, since most candidates lose.
  std::vector<std::pair<size_t, std::string>> candidates;
  for (const auto& [id, entry] : entries_) {
    size_t files = 0;
    auto link = entries_.find(id);
    for (; link != entries_.end() && fits(link->second.preamble, reach);
         link = entries_.find(link->second.preamble.recipe.parent)) {
      files += link->second.preamble.files.size();
      if (link->second.preamble.recipe.parent.empty()) candidates.emplace_back(files, id);
    }
  }
  std::ranges::sort(candidates, std::greater());
  const auto isIntact = [&](Entry* entry) {
    if (!entry->intact) entry->intact = store_.hasBlob(entry->preamble.id);
    return *entry->intact;
  };
  for (const auto& [files, id] : candidates) {
    const std::vector<Entry*> chain = currentChain(id, flags);
    if (chain.empty() || !std::ranges::all_of(chain, isIntact)) continue;
    PreambleChain best;
    for (const Entry* entry : chain) best.push_back(&entry->preamble);
    return best;
  }
  return {};
}

Macros PreambleCatalog::macrosKnownToMatter(Macros macros, Library library) const {
  std::erase_if(macros, [&](const auto& macro) {
    return std::ranges::none_of(entries_, [&](const auto& entry) {
      const Preamble& preamble = entry.second.preamble;
      return preamble.recipe.library == library && isAffectedByMacro(preamble, macro.first);
    });
  });
  return macros;
}

std::optional<PreambleRecipe> PreambleCatalog::wish(const PreambleChain& chain, const Flags& flags,
                                                    const Reach& reach) {
  for (const Library library : packagedLibraries()) {
    PreambleRecipe recipe{chain.empty() ? "" : chain.back()->id, library, {}, {}, flags.folders};
    const LibraryInclude* first = nullptr;
    for (const LibraryInclude& include : reach.includes) {
      if (include.library != library) continue;
      if (first == nullptr) first = &include;
      if (macrosKnownToMatter(include.macros, library) != macrosKnownToMatter(first->macros, library)) break;
      if (std::ranges::none_of(chain, [&](const Preamble* held) { return holds(*held, include.path); })) {
        recipe.headers.push_back(include.path);
      }
    }
    if (recipe.headers.empty()) continue;
    recipe.macros = first->macros;
    sortStably(recipe.headers, umbrellaRank);
    return recipe;
  }
  return std::nullopt;
}

std::string PreambleCatalog::groupOf(const PreambleRecipe& wish) {
  std::vector<std::string> folders;
  for (const IncludeFolder& folder : wish.folders) {
    const auto affects = [&](auto& entry) {
      return entry.second.preamble.recipe.library == wish.library && isAffected(entry.second, folder);
    };
    if (std::ranges::any_of(entries_, affects)) folders.push_back(folder.path);
  }
  return encode(key_, wish.parent, wish.headers.front(), macrosKnownToMatter(wish.macros, wish.library), folders);
}

llvm::Expected<std::string> PreambleCatalog::build(const PreambleRecipe& recipe) const {
  const std::string name = key_ + "-" + report::digest(encode(recipe));
  const FileLock lock = store_.lockFor(name);
  lock.take();
  if (const std::optional<std::string> bytes = store_.get(name)) {
    const std::optional<Preamble> other = decode<Preamble>(*bytes);
    // One that this run already knew of has been found wanting.
    if (other && !entries_.contains(other->id) && InputChecker().unchanged(other->inputs) &&
        store_.hasBlob(other->id)) {
      return *bytes;
    }
  }
  llvm::Expected<Preamble> preamble = buildPreamble(recipe, flags_, store_);
  if (!preamble) return preamble.takeError();
  std::string bytes = encode(*preamble);
  store_.put(name, bytes);
  return bytes;
}

void intersect(PreambleRecipe& recipe, const PreambleRecipe& other) {
  std::erase_if(recipe.headers, [&](const std::string& header) { return !llvm::is_contained(other.headers, header); });
  std::erase_if(recipe.folders,
                [&](const IncludeFolder& folder) { return !llvm::is_contained(other.folders, folder); });
  std::erase_if(recipe.macros, [&](const auto& macro) {
    const auto found = other.macros.find(macro.first);
    return found == other.macros.end() || found->second != macro.second;
  });
}

}  // namespace tensor_tidy::driver
