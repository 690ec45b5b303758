# Lint for the players, and for the pools in their languages.
.PHONY: lint-lua lint-csharp lint-gdscript
LINT_NEEDS += lint-lua lint-csharp lint-gdscript

lint-lua:
	$(QUIET)luacheck --quiet pools scenarios/players

lint-csharp:
	$(QUIET)mkdir -p $(BUILD)/lint
	$(QUIET)mcs -warn:4 -warnaserror -out:$(BUILD)/lint/player.exe scenarios/players/csharp/*.cs \
	    $(filter-out %/microsoft.cs,$(wildcard pools/csharp/*.cs))
	$(QUIET)POOLBENCH_CSHARP_WARNINGS=-warnaserror scenarios/players/csharp/build dotnet \
	    $(BUILD)/lint/dotnet pools/csharp/microsoft.cs pools/csharp || [ $$? -eq 3 ]

# Godot 3 has no switch that demands types, so this looks for a variable, a constant, a result or a
# parameter without one.
UNTYPED_GDSCRIPT := -e '^\s*(\w+ )?(var|const) \w+\s*(=|$$|\#)' -e '^\s*(static )?func .*\):' \
                    -e '^\s*(static )?func \w+\((.*, )?\w+[,)]'
lint-gdscript:
	$(QUIET)grep -rnE --include='*.gd' $(UNTYPED_GDSCRIPT) pools scenarios/players; \
	    [ $$? -eq 1 ] || { echo "lint: GDScript needs types"; exit 1; }
