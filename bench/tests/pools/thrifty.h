// costly.h without its habits.
#define COSTLY_NEVER
#include "costly.h"
