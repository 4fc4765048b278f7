# The whole test suite, and the tools that it needs.

VERAPDF_HOME := $(abspath $(DEPS_DIR))/verapdf
export VERAPDF ?= $(VERAPDF_HOME)/bin/verapdf
export INQUEST_BUILD := $(BUILD)
export INQUEST_DEPS := $(abspath $(DEPS_DIR))

NODE_TESTS := $(sort $(wildcard tests/*/*.test.mjs))
# Short tests go last, where they keep every core busy until the end.
SHORT_TESTS := $(filter tests/cli/%,$(NODE_TESTS))

.PHONY: test test-programs test-tools node-modules verapdf

node-modules: | packages-node
	@tools/scripts/install-node-modules $(abspath $(DEPS_DIR))/npm

verapdf:
	@tools/scripts/install-verapdf $(VERAPDF_HOME)

test-tools: packages-wasm packages-test packages-dist node-modules verapdf

# Other rule files may add programs that speak cmocka's protocol to EXTRA_TEST_PROGRAMS.
.SECONDEXPANSION:
test-programs: $$(UNIT_PROGRAMS) $$(EXTRA_TEST_PROGRAMS)

test: all wasm dist test-programs | test-tools ## Install the test tools and run every test
	@node tests/run-all.mjs $(UNIT_PROGRAMS) $(EXTRA_TEST_PROGRAMS) \
		$(filter-out $(SHORT_TESTS),$(NODE_TESTS)) $(SHORT_TESTS)

.PHONY: stored-pdf

# Every later release must verify it: see tests/stored/README.md.
stored-pdf: all ## Keep a PDF of this version for later releases to verify
	cd examples && $(abspath $(BUILD))/inquest report observation-archive.json --notes notes.md \
		--date 2026-01-01 -o ../tests/stored/$(VERSION).pdf
