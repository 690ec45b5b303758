# Tests and lint for pools/.

SLAB_TESTS := $(BUILD)/tests/pools/slab $(BUILD)/tests/pools/slab-checked
TEST_PROGRAMS += $(SLAB_TESTS)

$(BUILD)/tests/pools/slab-checked: EXTRA_FLAGS := -DSLAB_CHECKED
$(SLAB_TESTS): pools/tests/slab_test.c $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(COMPILE_C) $(SANITIZE) $< $(LDFLAGS) -lcmocka -o $@

$(BUILD)/lint/pools/tests/slab_test.c.ok: TIDY_FLAGS := -DSLAB_CHECKED -DSLAB_HUGE_PAGES -fsanitize=address

# A new header is tested and linted by being there. An allocator's card has no code.
POOL_HEADERS := $(filter-out pools/slab-batch.h pools/rivals/floor.h,\
                    $(shell grep -L '^// preload:' pools/*.h pools/rivals/*.h*))
card_entry = $(shell sed -n 's|^// $(1): ||p' $<)
header_language = $(if $(filter %.hpp,$<),-x c++ $(CXX_STANDARD),-x c $(C_STANDARD))
header_compiler = $(if $(filter %.hpp,$<),$(CXX) $(WARNINGS),$(CC) $(C_WARNINGS)) $(header_language)
library_is_installed = sed -n 's|^// probe: \(.*\)|\#include <\1>|p' $< | \
                       $(header_compiler) $(CPPFLAGS) -E - >/dev/null 2>&1

# Every header is tested in a checked build, and all but the rivals in a plain one too.
STRATEGY_TEST := pools/tests/strategy_test.c
CHECKED_TESTS := $(POOL_HEADERS:%=$(BUILD)/tests/%-checked)
UNCHECKED_TESTS := $(patsubst %,$(BUILD)/tests/%-plain,$(filter-out pools/rivals/%,$(POOL_HEADERS)))
TEST_PROGRAMS += $(CHECKED_TESTS) $(UNCHECKED_TESTS)

# A collector's memory is out of AddressSanitizer's sight.
subject_flags = -DSUBJECT='"../../../$<"' $(if $(findstring -lgc,$(call card_entry,link)),\
                    -DSUBJECT_IS_COLLECTED -fsanitize=undefined -fno-sanitize-recover=all,$(SANITIZE))

define build_strategy_test
	$(QUIET)mkdir -p $(@D)
	$(QUIET)if $(library_is_installed); then \
	    $(header_compiler) $(INCLUDES) $(subject_flags) -O0 $(1) -MMD -MP -MF $@.d $(STRATEGY_TEST) \
	        $(LDFLAGS) $(call card_entry,link) -lcmocka -o $@; \
	else printf '#!/bin/sh\necho "ok 1 # skip: $(call card_entry,package) is not installed"\n' >$@; \
	    chmod +x $@; touch -t 200001010000 $@; fi
endef

$(CHECKED_TESTS): $(BUILD)/tests/%-checked: % $(BUILD)/config.h
	$(call build_strategy_test,-DPOOL_CHECKED)

$(UNCHECKED_TESTS): $(BUILD)/tests/%-plain: % $(BUILD)/config.h
	$(call build_strategy_test,-DSLAB_HUGE_PAGES)

$(BUILD)/lint/$(STRATEGY_TEST).ok: TIDY_FLAGS := -DSUBJECT='"../../dict-deferred.h"' -DPOOL_CHECKED \
                                                 -fsanitize=address

LINTED_HEADERS := $(POOL_HEADERS:%=$(BUILD)/lint/%.ok)
LINT_NEEDS += $(LINTED_HEADERS)

$(LINTED_HEADERS): $(BUILD)/lint/%.ok: % .clang-tidy $(wildcard pools/contract/*.h)
	$(QUIET)mkdir -p $(@D)
	$(QUIET)if $(library_is_installed); then \
	    clang-tidy --quiet pools/contract/select.h -- $(header_language) $(INCLUDES) \
	        -DPOOL_BLOCK_CONTRACT -include $< >$@.log 2>&1 || { cat $@.log; exit 1; }; \
	else echo "lint: $< is left out: its library is not installed"; fi
	$(QUIET)touch $@
