# What the gate preloads into a team's own programs: a library for each source.

PRELOADED := $(call sources_in,bench/programs/preload)
PRELOADED_LIBRARIES := $(patsubst bench/programs/preload/%.c,$(BUILD)/lib/lib%.so,$(PRELOADED))
LIBRARIES += $(PRELOADED_LIBRARIES)

$(call plain,$(PRELOADED)): EXTRA_FLAGS := -fPIC -fno-builtin -U_FORTIFY_SOURCE

$(PRELOADED_LIBRARIES): $(BUILD)/lib/lib%.so: $(BUILD)/plain/bench/programs/preload/%.o
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) -shared $^ -ldl -o $@
