# The whole test suite, and the tools that it needs.

VERAPDF_HOME := $(abspath $(DEPS_DIR))/verapdf
export VERAPDF ?= $(VERAPDF_HOME)/bin/verapdf
export INQUEST_BUILD := $(BUILD)
export INQUEST_DEPS := $(abspath $(DEPS_DIR))

NODE_TESTS := $(sort $(wildcard tests/*/*.test.mjs))

.PHONY: test node-modules verapdf

node-modules: | packages-node
	@tools/scripts/install-node-modules $(abspath $(DEPS_DIR))/npm

verapdf:
	@tools/scripts/install-verapdf $(VERAPDF_HOME)

# Other rule files may add programs that speak cmocka's protocol to EXTRA_TEST_PROGRAMS.
.SECONDEXPANSION:
test: all wasm $$(UNIT_PROGRAMS) $$(EXTRA_TEST_PROGRAMS) | packages-test node-modules verapdf ## Install the test tools and run every test
	@node tests/run-all.mjs $(UNIT_PROGRAMS) $(EXTRA_TEST_PROGRAMS) $(NODE_TESTS)

.PHONY: stored-pdf

# Every later release must verify it: see tests/stored/README.md.
stored-pdf: all ## Keep a PDF of this version for later releases to verify
	cd examples && $(abspath $(BUILD))/inquest report observation-archive.json --notes notes.md \
		--date 2026-01-01 -o ../tests/stored/$(VERSION).pdf
