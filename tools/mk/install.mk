# Installing and uninstalling.

PREFIX ?= /usr/local
# The source archive builds without Emscripten, so there the viewer is installed only on request.
VIEWER ?= $(if $(filter vendor,$(DEPS_DIR)),no,yes)

VERSION := $(shell sed -n 's/^.define INQUEST_VERSION "\(.*\)"/\1/p' include/inquest.h)
MANUAL := $(BUILD)/inquest.1
NOTICES := $(BUILD)/THIRD-PARTY-NOTICES.txt
INSTALL_ROOT = $(DESTDIR)$(PREFIX)

$(MANUAL): tools/packaging/write-manual $(PROGRAM)
	$(call announce,MAN)
	$(Q)tools/packaging/write-manual $(PROGRAM) > $@

$(NOTICES): tools/packaging/write-notices FORCE | $(VENDOR) $(if $(filter yes,$(VIEWER)),packages-wasm node-modules)
	$(Q)mkdir -p $(@D) && tools/packaging/write-notices $(VENDOR)/NOTICES.txt > $@.new
	$(Q)cmp -s $@.new $@ && rm $@.new || mv $@.new $@

# Each entry is MODE:SOURCE:DESTINATION.
INSTALLED := \
	755:$(PROGRAM):bin/inquest \
	644:$(LIBRARY):lib/libinquest.a \
	644:include/inquest.h:include/inquest.h \
	644:$(BUILD)/inquest.pc:lib/pkgconfig/inquest.pc \
	644:$(MANUAL):share/man/man1/inquest.1 \
	644:tools/packaging/completion.bash:share/bash-completion/completions/inquest \
	644:$(NOTICES):share/doc/inquest/THIRD-PARTY-NOTICES.txt
field = $(word $(1),$(subst :, ,$(2)))
INSTALLED_SOURCES := $(foreach entry,$(INSTALLED),$(call field,2,$(entry)))

# Its paths are relative to its own place, so it holds for any prefix and for a moved tree.
$(BUILD)/inquest.pc: tools/packaging/inquest.pc.in include/inquest.h
	$(Q)mkdir -p $(@D) && sed 's/@VERSION@/$(VERSION)/' $< > $@

# $(call install_files,ROOT) installs all but the viewer.
install_files = $(foreach entry,$(INSTALLED),install -D -m $(call field,1,$(entry)) \
	$(call field,2,$(entry)) "$(1)/$(call field,3,$(entry))" &&) true

.PHONY: install uninstall

install: $(INSTALLED_SOURCES) $(if $(filter yes,$(VIEWER)),wasm) ## Install under PREFIX (and DESTDIR)
	$(Q)$(call install_files,$(INSTALL_ROOT))
ifeq ($(VIEWER),yes)
	$(Q)cd $(BUILD)/web && find . -type f -exec install -D -m 644 {} \
		"$(if $(filter /%,$(firstword $(INSTALL_ROOT))),,$(CURDIR)/)$(INSTALL_ROOT)/share/inquest/viewer/{}" ';'
endif
	@echo "Installed $(INSTALL_ROOT)/bin/inquest"

uninstall: ## Remove what `make install` put there
	$(Q)rm -f $(foreach entry,$(INSTALLED),"$(INSTALL_ROOT)/$(call field,3,$(entry))")
	$(Q)rm -rf "$(INSTALL_ROOT)/share/inquest/viewer"
	$(Q)rmdir "$(INSTALL_ROOT)/share/inquest" "$(INSTALL_ROOT)/share/doc/inquest" 2>/dev/null || true
