# The runner compiles the probes, each against one pool. Lint gives them one of each contract.

$(BUILD)/lint/bench/programs/probe/contract.c.ok: TIDY_FLAGS := -include pools/rivals/freelist.h
$(BUILD)/lint/bench/programs/probe/misuse.c.ok: TIDY_FLAGS := -include pools/queue.h
