# The libFuzzer targets, and the test that replays what they have found.

# How long each target runs.
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang

FUZZ := $(BUILD)/fuzz
FUZZ_TARGETS := $(sort $(basename $(notdir $(wildcard tests/fuzz/targets/*.c))))
FUZZ_SOURCES := tests/fuzz/promises.c $(FUZZ_TARGETS:%=tests/fuzz/targets/%.c)
FUZZ_SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_FONT := /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf

fuzzing_CC = $(FUZZ_CC)
fuzzing_AR = $(AR)
fuzzing_FLAGS = -O1 -g $(FUZZ_SANITIZERS) -fsanitize=fuzzer-no-link
fuzzing_VENDOR_FLAGS = -O1 -g -fsanitize=address
fuzzing_PACKAGES := fuzz
$(eval $(call variant,fuzzing))

$(FUZZ_TARGETS:%=$(FUZZ)/%): $(FUZZ)/%: tests/fuzz/entry.c $(call objects,fuzzing,$(FUZZ_SOURCES)) \
		$(fuzzing_CORE) $(fuzzing_VENDOR)
	$(call announce,LINK)
	$(Q)$(FUZZ_CC) $(PROJECT_FLAGS) $(FUZZ_SANITIZERS) -fsanitize=fuzzer -DFUZZ_TARGET=fuzz_$* \
		$^ -lm -o $@

.PHONY: fuzz fuzz-seeds $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(addprefix fuzz-,$(or $(T),$(FUZZ_TARGETS))) ## Fuzz each target, or T=NAME, for FUZZ_SECONDS

fuzz-seeds: $(PROGRAM) | packages-fuzz
	$(Q)tests/fuzz/make-seeds $(PROGRAM) $(FUZZ_FONT) $(FUZZ)/seeds

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(FUZZ)/% fuzz-seeds
	$(Q)mkdir -p $(FUZZ)/corpus/$*
	$(Q)$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -rss_limit_mb=4096 -print_final_stats=1 \
		-artifact_prefix=$(FUZZ)/$*- $(FUZZ)/corpus/$* $(FUZZ)/seeds/$*

$(BUILD)/unit/fuzz_finds_test: $(call objects,sanitize,$(FUZZ_SOURCES))
