// The module, compiled as C++ for a strategy that is written in it.
#include "module.c" // NOLINT(bugprone-suspicious-include)
