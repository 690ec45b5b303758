# Tests and lint for slab and the rivals.

SLAB_TESTS := $(BUILD)/tests/pools/slab $(BUILD)/tests/pools/slab-checked
TEST_PROGRAMS += $(SLAB_TESTS)

$(BUILD)/tests/pools/slab-checked: EXTRA_FLAGS := -DSLAB_CHECKED
$(SLAB_TESTS): pools/tests/slab_test.c $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(COMPILE_C) $(SANITIZE) $< $(LDFLAGS) -lcmocka -o $@

$(BUILD)/lint/pools/tests/slab_test.c.ok: TIDY_FLAGS := -DSLAB_CHECKED -DSLAB_HUGE_PAGES -fsanitize=address

# Each block pool is linted as the exercise's first header. A library that is absent is left out.
BLOCK_EXERCISE := pools/tests/block_pool_exercise.c
$(BUILD)/lint/$(BLOCK_EXERCISE).ok: TIDY_FLAGS := -include pools/rivals/freelist.h

CXX_RIVALS := $(patsubst %,$(BUILD)/lint/%.ok,$(wildcard pools/rivals/*.hpp))
LINT_NEEDS += $(CXX_RIVALS)

$(CXX_RIVALS): $(BUILD)/lint/%.ok: % $(BLOCK_EXERCISE) .clang-tidy $(wildcard pools/contract/*.h)
	$(QUIET)mkdir -p $(@D)
	$(QUIET)if sed -n 's|^// probe: \(.*\)|#include <\1>|p' $< | \
	        $(CXX) $(CXX_STANDARD) $(CPPFLAGS) -E -x c++ - >/dev/null 2>&1; then \
	    clang-tidy --quiet $(BLOCK_EXERCISE) -- -x c++ $(CXX_STANDARD) $(CPPFLAGS) -include $< \
	        >$@.log 2>&1 || { cat $@.log; exit 1; }; \
	else echo "lint: $< is left out: its library is not installed"; fi
	$(QUIET)touch $@
