# The build's entry point. `make help` lists the targets; the rules are in tools/mk/.

# Optional and untracked: your own values for the settings below.
-include local.mk

# Where build products go.
BUILD ?= build
# Where third-party sources, fonts and test tools go. Several checkouts may share one.
DEPS_DIR ?= $(if $(wildcard vendor/sources),vendor,$(BUILD)/deps)
# How the project's own code is optimised.
OPT ?= -O2

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include tools/mk/compile.mk tools/mk/native.mk
include $(filter-out tools/mk/compile.mk tools/mk/native.mk,$(sort $(wildcard tools/mk/*.mk)))

.PHONY: help clean FORCE

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter Makefile tools/mk/%,$(MAKEFILE_LIST)) | expand -t 12

clean: ## Remove everything that was built or fetched into the build folder
	rm -rf $(BUILD)
