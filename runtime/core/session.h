// This process's part in a run: its options, the shared counters, and its exit status.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/options.h"
#include "runtime/core/protocol.h"

namespace tensorsan {

/// Each of these starts the session if need be. Wrong options end the process.
const Options& options();
Counters& counters();

/// Counts this process as watched, once.
void markWatched();

bool isWatched();

/// Empty without a runner.
const std::string& runnersFolder();

/// Says that a library cannot be watched, and makes the run fail.
void failToAttach(std::string_view library, std::string_view reason);

/// Appends to one of the runner's files, if there is a runner.
void appendToSession(const char* file, std::string_view bytes);

/// To standard error, or to the file that log_path names.
void print(std::string_view text);

/// "==PID==".
std::string processTag();

void noteReportInThisProcess();

/// The status to exit with when the program asks for `status`.
int exitStatusFor(int status);

}  // namespace tensorsan
