# `make fuzz` runs libFuzzer on each reader for FUZZ_SECONDS; `make fuzz-trace` runs one. A target is
# bench/fuzz/NAME_fuzz.c. Its corpus, its log and any input that broke it stay in $(BUILD)/fuzz/.
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ := $(BUILD)/fuzz
FUZZ_NAMES := $(patsubst bench/fuzz/%_fuzz.c,%,$(wildcard bench/fuzz/*_fuzz.c))
FUZZ_SANITIZE := $(SANITIZE) -fsanitize=float-cast-overflow
fuzzed = $(patsubst %.c,$(FUZZ)/objects/%.o,$(1))

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)

$(FUZZ)/objects/%.o: %.c $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(FUZZ_CC) $(C_STANDARD) $(INCLUDES) $(C_WARNINGS) $(FUZZ_SANITIZE) \
	    -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

$(FUZZ)/librunner.a: $(call fuzzed,$(LOGIC_SOURCES) $(GAME_SOURCES))

$(FUZZ_NAMES:%=$(FUZZ)/%): $(FUZZ)/%: $(call fuzzed,bench/fuzz/%_fuzz.c bench/fuzz/fuzz.c) \
        $(FUZZ)/librunner.a
	$(QUIET)$(FUZZ_CC) $(FUZZ_SANITIZE) -fsanitize=fuzzer $^ $(RUNNER_LIBS) -o $@

# The seeds of a run come from a real one.
fuzz-run: all

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: $(FUZZ)/%
	$(QUIET)scripts/fuzz $(BUILD) $* $(FUZZ_SECONDS)
