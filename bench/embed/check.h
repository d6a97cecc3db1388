#pragma once

#include "support.h"

#include <stdlib.h>

#define check(call) ((call) == SCREE_OK ? (void)0 : die(EXIT_FAILURE, "%s failed", #call))
