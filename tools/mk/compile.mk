# How C is compiled: the sources, the flags, and the rules that every build variant shares.

sources_in = $(sort $(if $(wildcard $(1)),$(shell find $(1) -name '*.c')))

CLI_SOURCES := $(call sources_in,src/cli)
WASM_SOURCES := $(call sources_in,src/wasm)
EMBEDDED_SOURCE := $(BUILD)/generated/embedded_files.c
CORE_SOURCES := $(filter-out $(CLI_SOURCES) $(WASM_SOURCES),$(call sources_in,src))

VENDOR := $(DEPS_DIR)/sources
VENDOR_INCLUDES := $(addprefix -isystem $(abspath $(VENDOR))/,cjson cmark haru zlib 7zip)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wvla -Wformat=2 -Wundef -Wpointer-arith -Werror=implicit-function-declaration
# Fused multiply-adds or an unsigned `char` would make the output depend on the processor.
PORTABLE_FLAGS := -ffp-contract=off -fsigned-char -ffunction-sections -fdata-sections
PROJECT_FLAGS := -std=c11 $(PORTABLE_FLAGS) $(WARNINGS) -Iinclude -Isrc -Itests $(VENDOR_INCLUDES)
VENDOR_FLAGS := -std=gnu11 $(PORTABLE_FLAGS) -w -fno-strict-aliasing -fwrapv $(VENDOR_INCLUDES)

# `make V=1` shows whole commands.
Q := $(if $(V),,@)
announce = @mkdir -p $(@D) $(if $(V),,&& printf '  %-6s %s\n' '$(1)' '$(or $(2),$@)')

# Rewrites the target only when the text changes, so that its dependants follow a list or a flag.
remember = @mkdir -p $(@D) && { echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@; }

# Ends a compiler's command. `make lint` reads what it keeps, and so need not compile again.
keep_warnings = 2> $@.warnings; status=$$?; cat $@.warnings >&2; exit $$status

# `| packages-GROUP` installs that group of tools/scripts/packages.txt before a rule runs.
packages-%: FORCE
	@tools/scripts/install-packages $*

.PHONY: third-party

third-party: | $(VENDOR) ## Fetch the third-party sources, and build nothing

$(VENDOR):
	@tools/scripts/install-packages build
	@tools/scripts/fetch-vendor $@

TEMPLATES := $(sort $(if $(wildcard templates),$(shell find templates -type f)))
VENDOR_ASSETS := fonts/regular.ttf fonts/bold.ttf fonts/italic.ttf color/srgb.icc

$(BUILD)/generated/sources.list: FORCE
	$(call remember,$(CORE_SOURCES) $(CLI_SOURCES) $(WASM_SOURCES))

$(BUILD)/generated/templates.list: FORCE
	$(call remember,$(TEMPLATES))

$(EMBEDDED_SOURCE): tools/scripts/embed $(TEMPLATES) $(BUILD)/generated/templates.list | $(VENDOR)
	$(call announce,EMBED)
	$(Q)tools/scripts/embed $(foreach name,$(VENDOR_ASSETS),$(name)=$(VENDOR)/$(name)) \
		$(foreach name,$(TEMPLATES),$(name)=$(name)) > $@

# $(call objects,VARIANT,SOURCES) names the objects of any of the project's C files.
objects = $(patsubst %.c,$(BUILD)/obj/$(1)/%.o,$(2))

# A variant is one way to compile everything. Set NAME_CC, NAME_AR, NAME_FLAGS and
# NAME_VENDOR_FLAGS; also NAME_TARGET for flags that choose another machine, and NAME_PACKAGES if it
# needs a group installed. Then $(eval $(call variant,NAME)) defines:
#   NAME_OBJECTS   the core's objects
#   NAME_CORE      an archive of them
#   NAME_VENDOR    an archive of the third-party libraries
define variant
$(1)_OBJECTS := $(call objects,$(1),$(CORE_SOURCES)) $(BUILD)/obj/$(1)/embedded_files.o
$(1)_CORE := $(BUILD)/obj/$(1)/core.a
$(1)_VENDOR := $(DEPS_DIR)/lib/$(1).a
$(1)_TOOLS := $(VENDOR) $(addprefix packages-,$($(1)_PACKAGES))

$(BUILD)/obj/$(1)/flags: FORCE | $$($(1)_TOOLS)
	$$(call remember,$$($(1)_CC) $$(PROJECT_FLAGS) $$($(1)_FLAGS))

$(BUILD)/obj/$(1)/%.o: %.c $(BUILD)/obj/$(1)/flags | $$($(1)_TOOLS)
	$$(call announce,CC,$$< ($(1)))
	$(Q)$$($(1)_CC) $$(PROJECT_FLAGS) $$($(1)_FLAGS) $$(FILE_FLAGS) -MMD -MP -c $$< -o $$@ $$(keep_warnings)

$(BUILD)/obj/$(1)/embedded_files.o: $(EMBEDDED_SOURCE) src/base/embedded_files.h | $$($(1)_TOOLS)
	$$(call announce,CC,$$< ($(1)))
	$(Q)$$($(1)_CC) -std=c11 $$($(1)_TARGET) -Isrc -c $$< -o $$@

$$($(1)_CORE): $$($(1)_OBJECTS) $(BUILD)/generated/sources.list
	$(Q)rm -f $$@ && $$($(1)_AR) qcs $$@ $$($(1)_OBJECTS)

$$($(1)_VENDOR): | $$($(1)_TOOLS)
	$$(call announce,CC,the third-party libraries ($(1)))
	$(Q)work=$$$$(mktemp -d $$@.XXXXXX) && trap 'rm -rf "$$$$work"' EXIT && \
		(cd "$$$$work" && \
		$$($(1)_CC) $$(VENDOR_FLAGS) $$($(1)_VENDOR_FLAGS) -c $(abspath $(VENDOR))/*/*.c && \
		$$($(1)_AR) qcs vendor.a *.o) && mv "$$$$work/vendor.a" $$@
endef

-include $(if $(wildcard $(BUILD)/obj),$(shell find $(BUILD)/obj -name '*.d'))
