# The probes. The runner compiles those in POOL_PROBES against each pool; the rest is a library.

POOL_PROBES := $(patsubst %,bench/programs/probe/%.c,misuse smoke subject threads)
LIBRARIES += $(BUILD)/lib/libprobe.a

$(BUILD)/lib/libprobe.a: $(call plain,$(filter-out $(POOL_PROBES),$(call sources_in,bench/programs/probe)))

# Lint gives them one pool of each contract.
$(POOL_PROBES:%=$(BUILD)/lint/%.ok): TIDY_FLAGS := -include pools/queue.h
$(BUILD)/lint/bench/programs/probe/subject.c.ok: TIDY_FLAGS := -include bench/programs/probe/survey.h
