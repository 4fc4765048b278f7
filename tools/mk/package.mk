# The release archives, in build/dist/.

DIST := $(BUILD)/dist
STAGE := $(BUILD)/stage
NODE_COMMAND := $(BUILD)/node/inquest.cjs

MACHINE := $(shell uname -m)
BINARY_NAME := inquest-$(VERSION)-linux-$(MACHINE)
# The program is static, so it runs with either C library. The tags are those of WHEEL.in.
WHEEL_NAME := inquest-$(VERSION)-py3-none-manylinux_2_17_$(MACHINE).musllinux_1_1_$(MACHINE).whl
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

# $(call all_in,PATHS) has folders too, whose dates change when a file is removed.
all_in = $(shell find $(1) -name __pycache__ -prune -o -print)
fill_in = sed 's/@VERSION@/$(VERSION)/; s/@MACHINE@/$(MACHINE)/'

# $(call stage,FOLDER) starts an archive's folder afresh, with the notices in it.
stage = rm -rf $(STAGE)/$(1) && mkdir -p $(STAGE)/$(1) && cp $(NOTICES) $(STAGE)/$(1)

$(DIST)/$(BINARY_NAME).tar.gz: $(INSTALLED_SOURCES) $(call all_in,README.md docs examples)
	$(call announce,PACK)
	$(Q)$(call stage,$(BINARY_NAME))
	$(Q)$(call install_files,$(STAGE)/$(BINARY_NAME))
	$(Q)cp -r README.md docs examples $(STAGE)/$(BINARY_NAME)
	$(Q)tools/packaging/archive $(STAGE)/$(BINARY_NAME) $@

$(DIST)/$(VIEWER_NAME).zip: $(BUILD)/web/inquest-viewer.html $(NOTICES) | packages-dist
	$(call announce,PACK)
	$(Q)$(call stage,$(VIEWER_NAME))
	$(Q)cp -r $(BUILD)/web/. $(STAGE)/$(VIEWER_NAME)
	$(Q)tools/packaging/archive $(STAGE)/$(VIEWER_NAME) $@

$(DIST)/inquest-$(VERSION).tgz: $(BUILD)/web/inquest-viewer.html $(NODE_COMMAND) $(NOTICES) \
		$(call all_in,tools/packaging/npm)
	$(call announce,PACK)
	$(Q)$(call stage,package)
	$(Q)cp -r $(BUILD)/web/. tools/packaging/npm/README.md $(STAGE)/package
	$(Q)node tools/scripts/bundle-web.mjs $(WEB_ENGINE) $(WEB_EXAMPLE) $(STAGE)/package/modules --modules
	$(Q)install -D $(NODE_COMMAND) $(STAGE)/package/bin/inquest.cjs
	$(Q)$(fill_in) tools/packaging/npm/package.json.in > $(STAGE)/package/package.json
	$(Q)tools/packaging/archive $(STAGE)/package $@

$(DIST)/$(WHEEL_NAME): private INFO = $(STAGE)/wheel/inquest-$(VERSION).dist-info
$(DIST)/$(WHEEL_NAME): $(PROGRAM) $(NOTICES) docs/python.md $(call all_in,tools/packaging/python) \
		| packages-dist
	$(call announce,PACK)
	$(Q)$(call stage,wheel) && mkdir $(INFO) && mv $(STAGE)/wheel/$(notdir $(NOTICES)) $(INFO)
	$(Q)install -D -m 644 -t $(STAGE)/wheel/inquest $(addprefix tools/packaging/python/inquest/,*.py py.typed)
	$(Q)install -D $(PROGRAM) $(STAGE)/wheel/inquest-$(VERSION).data/scripts/inquest
	$(Q)$(fill_in) tools/packaging/python/METADATA.in | cat - docs/python.md > $(INFO)/METADATA
	$(Q)$(fill_in) tools/packaging/python/WHEEL.in > $(INFO)/WHEEL
	$(Q)chmod -R u=rwX,go=rX $(STAGE)/wheel
	$(Q)SOURCE_DATE_EPOCH=499162500 /usr/bin/python3 -m wheel pack -d $(@D) $(STAGE)/wheel > /dev/null

$(DIST)/$(SOURCE_NAME).tar.gz: $(NOTICES) $(call all_in,$(SOURCE_FILES))
	$(call announce,PACK)
	$(Q)$(call stage,$(SOURCE_NAME))
	$(Q)cp -r $(SOURCE_FILES) $(STAGE)/$(SOURCE_NAME)
	$(Q)mkdir $(STAGE)/$(SOURCE_NAME)/vendor && cp -r $(VENDOR) $(STAGE)/$(SOURCE_NAME)/vendor
	$(Q)tools/packaging/archive $(STAGE)/$(SOURCE_NAME) $@

$(DIST)/SHA256SUMS: $(addprefix $(DIST)/,inquest-$(VERSION).tgz $(VIEWER_NAME).zip \
		$(BINARY_NAME).tar.gz $(WHEEL_NAME) $(SOURCE_NAME).tar.gz)
	$(Q)cd $(DIST) && sha256sum $(notdir $^) > SHA256SUMS

.PHONY: dist

dist: $(DIST)/SHA256SUMS ## Write the release archives and the wheel
