# Tests and lint for pools/.

# The headers that stand alone have tests of their own.
OWN_TESTS := $(addprefix $(BUILD)/tests/pools/,slab packed shared slab_hpp)
TEST_PROGRAMS += $(OWN_TESTS) $(OWN_TESTS:=-checked) $(BUILD)/tests/pools/shared-races

# $(call build_own_test,C FLAGS,C++ FLAGS)
define build_own_test
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(if $(filter %.c,$<),$(COMPILE_C),$(CXX) -std=c++17 $(INCLUDES) $(WARNINGS) -MMD -MP $(2)) \
	    $(1) $< $(LDFLAGS) -lcmocka -pthread -o $@
endef

own_test_source = $(wildcard pools/tests/$(1)_test.c*)
.SECONDEXPANSION:
$(OWN_TESTS): $(BUILD)/tests/pools/%: $$(call own_test_source,$$*) $(BUILD)/config.h
	$(call build_own_test,$(SANITIZE),-fno-exceptions)

$(OWN_TESTS:=-checked): $(BUILD)/tests/pools/%-checked: $$(call own_test_source,$$*) $(BUILD)/config.h
	$(call build_own_test,$(SANITIZE) -DPOOL_CHECKED)

$(BUILD)/tests/pools/shared-races: pools/tests/shared_test.c $(BUILD)/config.h
	$(call build_own_test,-O1 -g -fsanitize=thread)

$(patsubst %,$(BUILD)/lint/pools/tests/%.ok,slab_test.c packed_test.c shared_test.c slab_hpp_test.cpp): \
        TIDY_FLAGS := -DPOOL_CHECKED -DSLAB_HUGE_PAGES -fsanitize=address

# A new header is tested and linted by being there. An allocator's card has no code.
POOL_HEADERS := $(filter-out pools/slab-batch.h pools/rivals/floor.h,\
                    $(shell grep -L '^// preload:' pools/*.h pools/rivals/*.h*))
card_entry = $(shell sed -n 's|^// $(1): ||p' $<)
header_language = $(if $(filter %.hpp,$<),-x c++ $(CXX_STANDARD),-x c $(C_STANDARD))
header_compiler = $(if $(filter %.hpp,$<),$(CXX) $(WARNINGS),$(CC) $(C_WARNINGS)) $(header_language)
library_is_installed = (set -- $(call card_entry,probe); [ $$\# = 0 ] && exit 0; for probe; do \
    echo "\#include <$$probe>" | $(header_compiler) $(CPPFLAGS) -E - >/dev/null 2>&1 && exit 0; done; exit 1)

# Every header whose objects stay put is tested in a checked build, and all but the rivals in a
# plain one too.
STRATEGY_TEST := pools/tests/strategy_test.c
STABLE_HEADERS := $(filter-out pools/packed.h,$(POOL_HEADERS))
CHECKED_TESTS := $(STABLE_HEADERS:%=$(BUILD)/tests/%-checked)
UNCHECKED_TESTS := $(patsubst %,$(BUILD)/tests/%-plain,$(filter-out pools/rivals/%,$(STABLE_HEADERS)))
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
