# `make install`, `make uninstall` and `make dist`. PREFIX and DESTDIR go through the environment,
# because make splits words at spaces.
.PHONY: install uninstall dist

PREFIX ?= /usr/local
install uninstall: export INSTALL_PREFIX = $(PREFIX)
install uninstall: export INSTALL_STAGE = $(DESTDIR)

.SECONDEXPANSION:
install: $(POOLBENCH) $$(LIBRARIES)
	$(QUIET)scripts/install/copy $(POOLBENCH) $(LIBRARIES)

uninstall:
	$(QUIET)scripts/install/remove

DIST := poolbench-$(VERSION)
DIST_FILES := Makefile README.md bench pools scenarios scripts .ci .github .clang-format \
              .clang-tidy .eslintrc.json .luacheckrc .gitignore \
              $(wildcard results/README.md results/reference results/tests)

dist:
	$(QUIET)mkdir -p $(BUILD)
	$(QUIET)tar --create --gzip --file $(BUILD)/$(DIST).tar.gz --sort=name --owner=0 --group=0 \
	    --numeric-owner --mode=a+rX --transform 's|^|$(DIST)/|S' $(wildcard $(DIST_FILES))
	@echo "dist: $(BUILD)/$(DIST).tar.gz"
