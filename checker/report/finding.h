// A finding as plain data, free of Clang, so that the checker and the runtime share the writers.
#pragma once

#include <compare>
#include <string>
#include <vector>

namespace tensor_tidy::report {

enum class Level { Warning, Error };

struct Place {
  std::string path;        ///< Absolute, or empty when unknown.
  unsigned line = 0;       ///< From 1. Zero when unknown.
  unsigned column = 0;     ///< In bytes, from 1. Zero when unknown.
  unsigned endColumn = 0;  ///< Exclusive. Zero when unknown.
  std::string sourceLine;  ///< In the file's own encoding, without its line ending. May be empty.
  auto operator<=>(const Place&) const = default;
};

struct Note {
  Place place;
  std::string message;
  auto operator<=>(const Note&) const = default;
};

/// Replaces `original`, which starts at byte `offset` of the file.
struct Edit {
  std::string path;
  unsigned offset = 0;
  std::string original;
  std::string replacement;
  auto operator<=>(const Edit&) const = default;
};

/// Members are in the order in which findings are sorted.
struct Finding {
  Place place;
  std::string check;
  Level level = Level::Error;
  std::string message;
  std::vector<Note> notes;
  std::vector<Edit> fix;            ///< Applied together or not at all.
  std::string function;             ///< The enclosing function's qualified name, if known.
  std::string statement;            ///< The enclosing statement's tokens, if known: unchanged by reformatting.
  std::vector<Place> callers = {};  ///< The calls that make it a fault. None when the code is wrong by itself.
  auto operator<=>(const Finding&) const = default;
};

struct Rule {
  std::string name;
  Level level = Level::Error;
  std::string summary;
  std::string help;  ///< Markdown. The summary stands in when it is empty.
};

struct Report {
  std::string tool;
  std::string version;
  std::string root;  ///< Paths below this absolute folder are written relative to it.
  std::vector<Rule> rules;
  std::vector<Finding> findings;
  std::vector<Note> gaps;    ///< What was not fully analysed.
  bool acceptsGaps = false;  ///< The gaps do not decide the run's exit status.
};

}  // namespace tensor_tidy::report
