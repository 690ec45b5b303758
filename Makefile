# `make setup report` measures and draws; `make setup test` runs the tests. Each job has its rules
# in scripts/make/.
VERSION := 0.1.0
BUILD ?= build

ifeq ($(origin CC),default)
CC := gcc
endif
ifeq ($(origin CXX),default)
CXX := $(if $(findstring clang,$(CC)),$(subst clang,clang++,$(CC)),g++)
endif

MAKEFLAGS += --no-builtin-rules --jobs=$(shell nproc)
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all setup report studies calibrate clean

# `make V=1` shows each command.
QUIET := $(if $(V),,@)
POOLBENCH := $(BUILD)/poolbench

all:

include scripts/make/compile.mk
include $(filter-out scripts/make/compile.mk,$(sort $(wildcard scripts/make/*.mk)))

# The runner builds the scenario programs, so a user's pool gets the very same flags.
all: $(POOLBENCH) $(LIBRARIES)
	$(QUIET)$(POOLBENCH) build

setup:
	$(QUIET)scripts/setup $(filter-out setup,$(MAKECMDGOALS))
	$(QUIET)scripts/get-godot4

report: all
	$(POOLBENCH) run --runtime common

studies: all
	$(POOLBENCH) run --study all

calibrate: all
	$(POOLBENCH) calibrate

clean:
	rm -rf $(BUILD)
