# `make test`, `make test-unit` and `make lint`. Other files here add to TEST_PROGRAMS, which are run
# and measure nothing, and to TEST_NEEDS, which are only built.
.PHONY: test test-unit lint lint-javascript lint-clang format

UNIT_TESTS := $(sort $(wildcard bench/tests/*_test.c scenarios/tests/*_test.c))
TEST_PROGRAMS += $(patsubst %.c,$(BUILD)/tests/%,$(UNIT_TESTS))
TEST_NEEDS += $(POOLBENCH)-sanitized

$(patsubst %.c,$(BUILD)/tests/%,$(UNIT_TESTS)): $(BUILD)/tests/%: $(BUILD)/sanitized/%.o \
        $(BUILD)/sanitized/librunner.a
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) $(SANITIZE) $^ $(RUNNER_LIBS) -lcmocka -o $@

.SECONDEXPANSION:
test: all $$(TEST_PROGRAMS) $$(TEST_NEEDS)
	$(QUIET)BUILD=$(BUILD) CC=$(CC) CXX=$(CXX) scripts/test $(TEST_PROGRAMS) \
	    $(wildcard */tests/*.bats)

test-unit: $$(TEST_PROGRAMS)
	$(QUIET)scripts/test $(TEST_PROGRAMS)

FOLDERS := bench pools scenarios scripts results/tests .ci
found = $(sort $(shell find $(wildcard $(FOLDERS)) -type f \( $(1) \)))
CODE := $(call found,-name '*.[ch]' -o -name '*.[ch]pp')
SHELL_CODE := $(call found,-name '*.bats' -o -name '*.bash' -o -perm -u+x)
JAVASCRIPT := $(call found,-name '*.js' -o -name '*.[cm]js')
# Headers are checked through the files that include them.
TIDIED := $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c %.cpp,$(CODE)))
LINT_NEEDS += $(TIDIED)

# A file that is compiled against a strategy gets one through TIDY_FLAGS.
$(patsubst %,$(BUILD)/lint/%.ok,$(SCENARIOS)): TIDY_FLAGS := -include pools/none.h

$(TIDIED): $(BUILD)/lint/%.ok: % .clang-tidy $(filter %.h %.hpp,$(CODE)) $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)clang-tidy --quiet $< -- $(if $(filter %.c,$<),$(C_STANDARD),$(CXX_STANDARD)) \
	    $(INCLUDES) $(TIDY_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	$(QUIET)touch $@

# Only Debian's own build of Node looks in Debian's folder for eslint's modules.
lint-javascript:
	$(QUIET)NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 $(JAVASCRIPT)

# Clang warns of more than gcc does, and `make fuzz` needs it.
lint-clang: $(BUILD)/config.h
	$(QUIET)clang $(C_STANDARD) $(INCLUDES) $(C_WARNINGS) -fsyntax-only \
	    $(filter bench/%,$(RUNNER_SOURCES)) $(wildcard bench/fuzz/*.c)

lint: lint-javascript lint-clang $$(LINT_NEEDS)
	$(QUIET)clang-format --dry-run --Werror $(CODE)
	$(QUIET)shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_CODE)
	$(QUIET)scripts/layers
	@echo "lint: clean"

format:
	$(QUIET)clang-format -i $(CODE)
