// The probe's side of the sheet: noting calls, and ending with a verdict.
#ifndef PROGRAMS_PROBE_NOTES_H
#define PROGRAMS_PROBE_NOTES_H

#include "protocol/probe.h"

extern ProbeSheet *probe_sheet;

_Noreturn void probe_pass(void);
_Noreturn void probe_fault(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Of the call's `times` and `last`, only the notes keep count.
void probe_note_call(ProbeCall call);
ProbeCall *probe_last_call(void);

#endif
