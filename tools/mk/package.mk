# The release archives, in build/dist/.

DIST := $(BUILD)/dist
STAGE := $(BUILD)/stage
NODE_COMMAND := $(BUILD)/node/inquest.cjs

BINARY_NAME := inquest-$(VERSION)-linux-$(shell uname -m)
VIEWER_NAME := inquest-$(VERSION)-viewer
SOURCE_NAME := inquest-$(VERSION)-source
SOURCE_FILES := Makefile README.md docs examples include src templates tests tools web .ci \
	.clang-format .clang-tidy .gitignore

# The npm package's command is the same C program, on Node's file system.
$(NODE_COMMAND): $(call objects,wasm,$(CLI_SOURCES)) $(wasm_CORE) $(wasm_VENDOR) \
		tools/packaging/npm/system-calls.js
	$(call announce,LINK)
	$(Q)$(EMCC) $(WASM_LINK_FLAGS) -sENVIRONMENT=node -sNODERAWFS=1 -sEXIT_RUNTIME=1 -sSINGLE_FILE=1 \
		--pre-js tools/packaging/npm/system-calls.js $(filter %.o %.a,$^) -o $(@:.cjs=.js)
	$(Q){ echo '#!/usr/bin/env node'; cat $(@:.cjs=.js); } > $@ && chmod +x $@ && rm $(@:.cjs=.js)

# $(call stage,FOLDER) starts an archive's folder afresh, with the notices in it.
stage = rm -rf $(STAGE)/$(1) && mkdir -p $(STAGE)/$(1) && cp $(NOTICES) $(STAGE)/$(1)

$(DIST)/$(BINARY_NAME).tar.gz: $(INSTALLED_SOURCES)
	$(call announce,PACK)
	$(Q)$(call stage,$(BINARY_NAME))
	$(Q)$(call install_files,$(STAGE)/$(BINARY_NAME))
	$(Q)cp -r README.md docs examples $(STAGE)/$(BINARY_NAME)
	$(Q)tools/packaging/archive $(STAGE)/$(BINARY_NAME) $@

$(DIST)/$(VIEWER_NAME).zip: wasm $(NOTICES) | packages-dist
	$(call announce,PACK)
	$(Q)$(call stage,$(VIEWER_NAME))
	$(Q)cp -r $(BUILD)/web/. $(STAGE)/$(VIEWER_NAME)
	$(Q)tools/packaging/archive $(STAGE)/$(VIEWER_NAME) $@

$(DIST)/inquest-$(VERSION).tgz: wasm $(NODE_COMMAND) $(NOTICES)
	$(call announce,PACK)
	$(Q)$(call stage,package)
	$(Q)cp -r $(BUILD)/web/. tools/packaging/npm/README.md $(STAGE)/package
	$(Q)node tools/scripts/bundle-web.mjs $(WEB_ENGINE) $(WEB_EXAMPLE) $(STAGE)/package/modules --modules
	$(Q)install -D $(NODE_COMMAND) $(STAGE)/package/bin/inquest.cjs
	$(Q)sed 's/@VERSION@/$(VERSION)/' tools/packaging/npm/package.json.in > $(STAGE)/package/package.json
	$(Q)tools/packaging/archive $(STAGE)/package $@

$(DIST)/$(SOURCE_NAME).tar.gz: $(NOTICES)
	$(call announce,PACK)
	$(Q)$(call stage,$(SOURCE_NAME))
	$(Q)cp -r $(SOURCE_FILES) $(STAGE)/$(SOURCE_NAME)
	$(Q)mkdir $(STAGE)/$(SOURCE_NAME)/vendor && cp -r $(VENDOR) $(STAGE)/$(SOURCE_NAME)/vendor
	$(Q)tools/packaging/archive $(STAGE)/$(SOURCE_NAME) $@

.PHONY: dist

dist: $(addprefix $(DIST)/,$(BINARY_NAME).tar.gz $(VIEWER_NAME).zip inquest-$(VERSION).tgz $(SOURCE_NAME).tar.gz) ## Write the release archives
	$(Q)cd $(DIST) && sha256sum $(notdir $^) > SHA256SUMS
