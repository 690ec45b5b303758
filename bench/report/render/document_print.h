#include "report/render/terminal.h"
