# The benchmarks. docs/performance.md says what they measure.

BENCH_INPUTS := $(BUILD)/bench
# Debian's Python, which sees Debian's NumPy.
BENCH_PYTHON ?= /usr/bin/python3

$(BENCH_INPUTS)/made: tests/bench/inputs.py tests/bench/growth_inputs.py | packages-test
	$(call announce,MAKE,$(@D))
	$(Q)$(foreach script,$^,$(BENCH_PYTHON) $(script) $(@D) &&) touch $@

.PHONY: bench

# One recipe, so that no two measurements run at once.
bench: all wasm $(BENCH_INPUTS)/made | packages-test node-modules ## Measure speed, memory and size
	$(Q)$(BENCH_PYTHON) tests/bench/large_inputs.py $(PROGRAM) $(BENCH_INPUTS)
	$(Q)$(BENCH_PYTHON) tests/bench/growth.py $(PROGRAM) $(BENCH_INPUTS)
	$(Q)node tests/bench/pdf.mjs
	$(Q)node tests/bench/viewer.mjs
