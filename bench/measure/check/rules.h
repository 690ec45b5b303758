// The rules of the contract that a fault can be laid to, and that --waive can lift.
#ifndef MEASURE_CHECK_RULES_H
#define MEASURE_CHECK_RULES_H

#include "base/text.h"
#include "protocol/probe.h"

// A size and an alignment that any pool must take.
static const ProbeKind EVERYDAY_KIND = {.size = 64, .align = 8};

// As --waive spells them. A fault that several would hide is laid to the first.
TextList rules_all(void);
bool rule_may_be_waived(const char *rule);
// The script, less all that tests these rules.
ProbeScript script_without_rules(ProbeScript script, TextList rules);
// From the values of --waive; any other word ends the program with status 2.
TextList rules_waived(TextList words);

#endif
