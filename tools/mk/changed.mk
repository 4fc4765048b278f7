# What a contributor runs between edits.

# The commit to compare with: by default, where this branch left its upstream, or else HEAD.
SINCE ?= $(shell git merge-base HEAD '@{upstream}' 2>/dev/null || echo HEAD)

CHANGED = $(wildcard $(shell git diff --name-only $(SINCE); git ls-files --others --exclude-standard))

.PHONY: changed test-some

changed: | packages-node ## Lint what changed since SINCE, and run the tests nearest to it
	@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j $(shell nproc)) lint test-some \
		FILES='$(filter-out $(UNLINTED),$(CHANGED))' \
		TESTS='$(shell node tools/scripts/select-tests.mjs $(CHANGED))'

# TESTS names tests by their sources.
SOME_TESTS := $(patsubst %.c,$(BUILD)/unit/%,$(notdir $(filter %.c,$(TESTS)))) $(filter %.mjs,$(TESTS))

test-some: $(filter-out %.mjs,$(SOME_TESTS)) $(if $(filter %.mjs,$(TESTS)),all packages-test node-modules) \
		$(if $(filter tests/wasm/% tests/browser/% tests/packages/%,$(TESTS)),wasm)
	@$(if $(TESTS),node tests/run-all.mjs $(SOME_TESTS),echo "No test is near these changes.")
