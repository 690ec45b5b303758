# The built-in games, built in other ways for scenarios/tests: GAME_BUILDS/WAY/GAME.
GAMES := blaster waves bullet-hell pathfinding crowd jobs
GAME_BUILDS := $(BUILD)/tests/games
GAME_HEADERS := $(wildcard scenarios/*/*.h pools/*.h pools/contract/*.h pools/moving/*.h bench/programs/worker/*.h) \
                $(BUILD)/config.h
GAME_LIBS := $(LDFLAGS) -lxxhash -lm -pthread
GAME_LOGIC := $(call sources_in,scenarios/paths scenarios/waves)
games_built = $(addprefix $(GAME_BUILDS)/$(1)/,$(GAMES))

TEST_NEEDS += $(foreach way,sanitized clang c++ forgetful,$(call games_built,$(way))) \
              $(GAME_BUILDS)/floor/bullet-hell \
              $(addprefix $(GAME_BUILDS)/,packed/bullet-hell packed/crowd races/pathfinding races/jobs)

# These two play the games in their own process.
$(addprefix $(BUILD)/tests/scenarios/tests/,games_test pathfinding_test): \
        $(call sanitized,$(GAMES:%=scenarios/%)) $(BUILD)/sanitized/libworker.a

$(GAME_BUILDS)/sanitized/%: $(BUILD)/sanitized/scenarios/%.o $(BUILD)/sanitized/libworker.a
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(CC) $(SANITIZE) $^ $(GAME_LIBS) -o $@

# $(call build_game,COMPILER AND FLAGS,STRATEGY)
define build_game
	$(QUIET)mkdir -p $(@D)
	$(QUIET)$(1) $(INCLUDES) $(WARNINGS) -include $(2) $(filter %.c,$^) -x none \
	    $(filter %.o %.a,$^) $(GAME_LIBS) -o $@
endef

$(GAME_BUILDS)/clang/%.o: %.c $(GAME_HEADERS)
	$(QUIET)mkdir -p $(@D)
	$(QUIET)clang $(C_STANDARD) $(INCLUDES) $(C_WARNINGS) -O1 -c $< -o $@

$(call games_built,clang): $(GAME_BUILDS)/clang/%: scenarios/%.c $(GAME_HEADERS) \
        $(GAME_LOGIC:%.c=$(GAME_BUILDS)/clang/%.o) $(BUILD)/lib/libworker.a
	$(call build_game,clang $(C_STANDARD) -O3,pools/none.h)

$(GAME_BUILDS)/c++/%: scenarios/%.c $(GAME_HEADERS) $(BUILD)/lib/libworker.a
	$(call build_game,$(CXX) $(CXX_STANDARD) -Wno-missing-field-initializers -x c++,pools/none.h)

$(GAME_BUILDS)/forgetful/%: scenarios/%.c $(GAME_HEADERS) $(BUILD)/lib/libworker.a
	$(call build_game,$(CC) $(C_STANDARD),scenarios/tests/forgetful.h)

$(GAME_BUILDS)/floor/%: scenarios/%.c pools/rivals/floor.h $(GAME_HEADERS) \
        $(BUILD)/sanitized/libworker.a
	$(call build_game,$(CC) $(C_STANDARD) $(SANITIZE),pools/rivals/floor.h)

$(GAME_BUILDS)/packed/%: scenarios/%.c $(GAME_HEADERS) $(BUILD)/sanitized/libworker.a
	$(call build_game,$(CC) $(C_STANDARD) $(SANITIZE) -DPACKED_CHECKED -DPOOL_BLOCK_CONTRACT,pools/packed.h)

$(GAME_BUILDS)/races/jobs: scenarios/jobs.c $(GAME_HEADERS) $(BUILD)/lib/libworker.a
	$(call build_game,$(CC) $(C_STANDARD) -g -fsanitize=thread -DPOOL_BLOCK_CONTRACT,pools/shared.h)

$(GAME_BUILDS)/races/%: scenarios/%.c $(GAME_LOGIC) $(GAME_HEADERS) $(BUILD)/lib/libworker.a
	$(call build_game,$(CC) $(C_STANDARD) -g -fsanitize=thread,pools/queue.h)
