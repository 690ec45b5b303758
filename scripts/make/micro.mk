# What every micro program links. The runner compiles the kernels, once for each strategy.

MICRO_KERNELS := bench/programs/micro/kernels.c
MICRO_SOURCES := $(filter-out $(MICRO_KERNELS),$(call sources_in,bench/programs/micro)) bench/programs/micro/shim.cpp
LIBRARIES += $(BUILD)/lib/libmicro.a

$(BUILD)/lib/libmicro.a: $(call plain,$(MICRO_SOURCES))

$(BUILD)/plain/%.o: %.cpp $(BUILD)/config.h
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CXX) $(CXX_STANDARD) $(INCLUDES) $(WARNINGS) $(MEASURED_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/lint/$(MICRO_KERNELS).ok: TIDY_FLAGS := -include pools/slab-batch.h
