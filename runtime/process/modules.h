// Looks at each executable and shared library as it is loaded: attaches to a watched one, and refuses a static copy.
#pragma once

namespace tensorsan {

/// Looks at those that are there, and from now on at those that the program opens.
void watchModules();

/// At exit. Each library calls the runtime as it is loaded, unless it was opened in a way that bypasses every hook.
void refuseUnseenLibraries();

}  // namespace tensorsan
