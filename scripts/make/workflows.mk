# `make lint` also checks the GitHub workflows, and the one in the manual. Debian has no actionlint,
# so it may be absent.
.PHONY: lint-workflows
LINT_NEEDS += lint-workflows

lint-workflows:
	$(QUIET)if command -v actionlint >/dev/null; then actionlint .github/workflows/*.yml && \
	    sed -n '/^```yaml$$/,/^```$$/{/^```/!p}' bench/gate.md | actionlint -stdin-filename bench/gate.md -; \
	else echo "lint: actionlint is not on PATH, so the workflows were not checked"; fi
