# The linters and formatters. FILES="a.c b.mjs" limits them to those files.

LINT_FOLDERS := $(wildcard .ci examples include src templates tests tools web)
FILES ?= $(sort $(shell find $(LINT_FOLDERS) -type f -not -path '*/__pycache__/*' \
	-not -path 'tests/stored/*' -not -path 'tools/mk/vendor/*'))
JOBS ?= $(shell nproc)

NODE_BIN := node_modules/.bin
PRETTIER := $(NODE_BIN)/prettier --config web/.prettierrc --log-level warn
LINT_C := $(filter %.c %.h,$(FILES))
LINT_JS := $(filter %.js %.mjs,$(FILES))
LINT_TYPES := $(filter %.ts %.mts,$(FILES))
LINT_PYTHON := $(filter %.py,$(FILES))
LINT_SHELL = $(shell grep -slIE '^.(!/bin/sh|!/bin/bash| shellcheck shell=)' $(FILES) /dev/null)

# Emscripten's headers come last, so that only what the system lacks is taken from them.
LINT_FLAGS = $(PROJECT_FLAGS) -idirafter /usr/share/emscripten/cache/sysroot/include
each_c_file = printf '%s\n' $(filter %.c,$(LINT_C)) | xargs -r -P $(JOBS) -I{}

LINTERS := $(addprefix lint-,layers format warnings tidy js types shell python)
.PHONY: lint format $(LINTERS)

lint: $(LINTERS) ## Run every linter

$(LINTERS) format: | $(VENDOR) packages-lint packages-unit packages-wasm node-modules

lint-layers:
	$(if $(filter src/%,$(LINT_C)),$(Q)tools/scripts/check-layers $(filter src/%,$(LINT_C)))

lint-format:
	$(if $(LINT_C),$(Q)clang-format --dry-run --Werror $(LINT_C))
	$(if $(LINT_JS)$(LINT_TYPES),$(Q)$(PRETTIER) --check $(LINT_JS) $(LINT_TYPES))

# Some warnings need the optimiser's analysis.
lint-warnings:
	$(Q)$(each_c_file) $(CC) $(LINT_FLAGS) -O2 -Werror -c {} -o /dev/null

lint-tidy:
	$(Q)$(each_c_file) clang-tidy --quiet {} -- $(LINT_FLAGS) -fno-caret-diagnostics

lint-js:
	$(if $(LINT_JS),$(Q)$(NODE_BIN)/eslint --config web/eslint.config.mjs --max-warnings 0 $(LINT_JS))

lint-types:
	$(if $(filter-out tests/%,$(LINT_JS) $(LINT_TYPES)),$(Q)$(NODE_BIN)/tsc -p web)

lint-shell:
	$(if $(LINT_SHELL),$(Q)shellcheck $(LINT_SHELL))

lint-python:
	$(if $(LINT_PYTHON),$(Q)/usr/bin/python3 -m flake8 --max-line-length 100 $(LINT_PYTHON))

format: ## Format the C and the JavaScript in place
	$(if $(LINT_C),$(Q)clang-format -i $(LINT_C))
	$(if $(LINT_JS)$(LINT_TYPES),$(Q)$(PRETTIER) --write $(LINT_JS) $(LINT_TYPES))
