# The clock that the gate preloads into a Google Benchmark program.

CLOCK_OBJECT := $(call plain,bench/programs/clock/clock.c)
LIBRARIES += $(BUILD)/lib/libclock.so

$(CLOCK_OBJECT): EXTRA_FLAGS := -fPIC -fno-builtin

$(BUILD)/lib/libclock.so: $(CLOCK_OBJECT)
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) -shared $^ -ldl -o $@
