# The linters and formatters. FILES="a.c b.mjs" limits them to those files.

LINT_FOLDERS := $(wildcard .ci examples include src templates tests tools web)
UNLINTED := tests/stored/% tests/fuzz/finds/% tools/mk/vendor/% %.pyc
FILES ?= $(sort $(filter-out $(UNLINTED),$(shell find $(LINT_FOLDERS) -type f)))

NODE_BIN := node_modules/.bin
PRETTIER := $(NODE_BIN)/prettier --config web/.prettierrc --log-level warn
LINT_C := $(filter %.c %.h,$(FILES))
LINT_JS := $(filter %.js %.mjs,$(FILES))
LINT_TYPES := $(filter %.ts %.mts,$(FILES))
LINT_PYTHON := $(filter %.py,$(FILES))
LINT_SHELL = $(shell grep -slIE '^.(!/bin/sh|!/bin/bash| shellcheck shell=)' $(FILES) /dev/null)

# The analyser follows paths through a function until it has made this many nodes. It goes to
# unvisited code first, so its own default, 225000, costs seven times as much for little more.
ANALYSER_NODES ?= 25000
TIDY_FLAGS = $(PROJECT_FLAGS) -fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES)

# Each C file is linted through its native object, which make rebuilds when a header changes.
LINT_OBJECTS := $(call objects,native,$(filter %.c,$(LINT_C)))
TIDIED := $(patsubst %.c,$(BUILD)/lint/%.tidied,$(filter %.c,$(LINT_C)))

# Emscripten's headers come last, so that only what the system lacks is taken from them.
$(BUILD)/obj/native/src/wasm/%.o $(BUILD)/lint/src/wasm/%.tidied: \
	private FILE_FLAGS = -idirafter /usr/share/emscripten/cache/sysroot/include
$(call objects,native,$(WASM_SOURCES)): | packages-wasm
$(filter $(BUILD)/obj/native/tests/%,$(LINT_OBJECTS)): | packages-unit

LINTERS := $(addprefix lint-,layers format warnings tidy js types shell python)
.PHONY: lint format $(LINTERS)

lint: $(LINTERS) ## Run every linter

lint-format lint-shell lint-python format: | packages-lint
lint-format lint-js lint-types format: | node-modules

lint-layers:
	$(if $(filter src/%,$(LINT_C)),$(Q)tools/scripts/check-layers $(filter src/%,$(LINT_C)))

lint-format:
	$(if $(LINT_C),$(Q)clang-format --dry-run --Werror $(LINT_C))
	$(if $(LINT_JS)$(LINT_TYPES),$(Q)$(PRETTIER) --check $(LINT_JS) $(LINT_TYPES))

lint-warnings: $(LINT_OBJECTS)
	$(Q)! cat $(^:=.warnings) /dev/null 2>/dev/null | grep .

lint-tidy: $(TIDIED)

$(BUILD)/lint/flags: FORCE
	$(call remember,$(TIDY_FLAGS))

$(TIDIED): $(BUILD)/lint/%.tidied: $(BUILD)/obj/native/%.o .clang-tidy $(BUILD)/lint/flags | packages-lint
	$(call announce,TIDY,$*.c)
	$(Q)clang-tidy --quiet $*.c -- $(TIDY_FLAGS) $(FILE_FLAGS) && touch $@

lint-js:
	$(if $(LINT_JS),$(Q)$(NODE_BIN)/eslint --config web/eslint.config.mjs --max-warnings 0 $(LINT_JS))

lint-types:
	$(if $(filter-out tests/%,$(LINT_JS) $(LINT_TYPES)),$(Q)$(NODE_BIN)/tsc -p web)

lint-shell:
	$(if $(LINT_SHELL),$(Q)shellcheck $(LINT_SHELL))

lint-python:
	$(if $(LINT_PYTHON),$(Q)/usr/bin/python3 -m flake8 --max-line-length 100 $(LINT_PYTHON))
	$(if $(filter tools/packaging/%,$(LINT_PYTHON)),$(Q)/usr/bin/python3 -m mypy --strict \
		--python-version 3.9 --cache-dir $(BUILD)/lint/mypy --no-error-summary tools/packaging/python/inquest)

format: ## Format the C and the JavaScript in place
	$(if $(LINT_C),$(Q)clang-format -i $(LINT_C))
	$(if $(LINT_JS)$(LINT_TYPES),$(Q)$(PRETTIER) --write $(LINT_JS) $(LINT_TYPES))
