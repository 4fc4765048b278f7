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

.PHONY: stored stored-pdf

STORED = $(abspath tests/stored)/$(VERSION)
STORE = cd examples && SOURCE_DATE_EPOCH=1767225600 $(abspath $(PROGRAM))

# Every later release must open them: see tests/stored/README.md.
stored stored-pdf: all ## Keep what this version makes, for later releases to open
	mkdir $(STORED)
	$(STORE) report observation-archive.json --notes notes.md -o $(STORED)/archive.pdf
	$(STORE) report campaign --slo 'p99(tpot_ms)<=30' --price 1.5 --detail brief \
		-o $(STORED)/campaign.pdf -o $(STORED)/campaign.json
	$(STORE) report console/serving.log harnesses/vllm -o $(STORED)/cleaned.pdf
	$(STORE) compare --base compare/base* --candidate compare/candidate* --fail-on ttft:p50:5% \
		-o $(STORED)/comparison.pdf
	$(STORE) history nightly.csv -o $(STORED)/history.pdf
	$(STORE) report campaign --write-up post.md --detail brief -o $(STORED)/write-up.pdf
