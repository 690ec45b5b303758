# The runner and the libraries that measured programs link, each plain and with sanitizers.

WARNINGS := -Wall -Wextra -Wshadow -Werror
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
C_STANDARD := -std=gnu11
CXX_STANDARD := -std=gnu++20
# Expanded late, because `setup` may have yet to install GLib.
INCLUDES = -D_GNU_SOURCE -Ibench -Iscenarios -I$(BUILD) $(CPPFLAGS) $(GLIB_INCLUDES)
GLIB_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I glib-2.0))
# For all measured code. Alignment keeps a shift of the code from passing for a change of speed.
OPTIMIZE ?= -O2
MEASURED_FLAGS := $(OPTIMIZE) -falign-functions=64 -falign-loops=32 -ffp-contract=off
SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1))))
plain = $(patsubst %,$(BUILD)/plain/%.o,$(basename $(1)))
sanitized = $(patsubst %,$(BUILD)/sanitized/%.o,$(basename $(1)))

SCENARIOS := $(call sources_in,scenarios)
# What scenarios share: none of it depends on the strategy, so it is compiled once.
GAME_SOURCES := $(filter-out scenarios/tests/%,$(call sources_in,scenarios/*))
WORKER_SOURCES := $(call sources_in,bench/programs/worker) $(GAME_SOURCES)
COUNTER_SOURCES := $(call sources_in,bench/programs/worker/counter)
LOGIC_SOURCES := $(call sources_in,$(foreach part,base model analysis formats measure report,\
                     bench/$(part) bench/$(part)/* bench/$(part)/*/*))
# The runner links each scenario, against `none`, for its parameters and limits.
RUNNER_SOURCES := $(call sources_in,bench/cli) $(LOGIC_SOURCES) $(SCENARIOS) $(GAME_SOURCES)
RUNNER_LIBS := $(LDFLAGS) -lglib-2.0 -ljson-c -lxxhash -lzstd -lz -lm -pthread
LIBRARIES := $(BUILD)/lib/libworker.a $(BUILD)/lib/libcounter.so

define CONFIG
#define POOLBENCH_VERSION "$(VERSION)"
#define POOLBENCH_CC "$(CC)"
#define POOLBENCH_CXX "$(CXX)"
#define POOLBENCH_C_STANDARD "$(C_STANDARD)"
#define POOLBENCH_CXX_STANDARD "$(CXX_STANDARD)"
#define POOLBENCH_MEASURED_FLAGS "$(MEASURED_FLAGS)"
#define POOLBENCH_CPPFLAGS "$(CPPFLAGS)"
#define POOLBENCH_LDFLAGS "$(LDFLAGS)"
endef
export CONFIG

# Rewritten only when it changes, and then everything is rebuilt. Nothing compiles before `setup`.
.PHONY: always
$(BUILD)/config.h: always $(filter setup,$(MAKECMDGOALS))
	$(QUIET)mkdir -p $(@D)
	$(QUIET)printf '%s\n' "$$CONFIG" | cmp -s - $@ || printf '%s\n' "$$CONFIG" >$@

COMPILE_C = $(CC) $(C_STANDARD) $(INCLUDES) $(C_WARNINGS) $(EXTRA_FLAGS) -MMD -MP

$(BUILD)/plain/%.o: %.c $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(COMPILE_C) $(MEASURED_FLAGS) -c $< -o $@

$(BUILD)/sanitized/%.o: %.c $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(COMPILE_C) $(SANITIZE) -c $< -o $@

$(call plain,$(SCENARIOS)) $(call sanitized,$(SCENARIOS)): EXTRA_FLAGS := -include pools/none.h
# The runner's own code is never timed, and -O1 compiles sooner.
$(call plain,$(filter bench/%,$(RUNNER_SOURCES))): private MEASURED_FLAGS := -O1 -ffp-contract=off
$(call plain,$(COUNTER_SOURCES)): EXTRA_FLAGS := -fPIC -fno-builtin

$(POOLBENCH): $(call plain,$(RUNNER_SOURCES))
	$(QUIET)$(CC) $^ $(RUNNER_LIBS) -o $@

$(POOLBENCH)-sanitized: $(call sanitized,$(RUNNER_SOURCES))
	$(QUIET)$(CC) $(SANITIZE) $^ $(RUNNER_LIBS) -o $@

$(BUILD)/lib/libworker.a: $(call plain,$(WORKER_SOURCES))
$(BUILD)/sanitized/libworker.a: $(call sanitized,$(WORKER_SOURCES))
$(BUILD)/sanitized/librunner.a: $(call sanitized,$(LOGIC_SOURCES) $(GAME_SOURCES))

# Appended, not replaced: two folders may hold files of one name.
$(BUILD)/%.a:
	$(QUIET)mkdir -p $(@D)
	$(QUIET)rm -f $@ && $(AR) qcsD $@ $^

$(BUILD)/lib/libcounter.so: $(call plain,$(COUNTER_SOURCES))
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) -shared $^ -ldl -pthread -o $@

-include $(shell find $(BUILD) -name '*.d' -not -path '$(BUILD)/programs/*' 2>/dev/null)
