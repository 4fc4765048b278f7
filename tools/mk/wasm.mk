# The WebAssembly engine and the viewer, in build/web/.

# The port of `make serve`.
PORT ?= 8000

WEB := $(BUILD)/web
WEB_ENGINE := $(BUILD)/obj/wasm/engine
WEB_SOURCES := $(shell find web -type f) templates/style.css $(wildcard templates/fixed/site.*)
# What the empty page offers to open.
WEB_EXAMPLE := examples/observation-archive.json

# web/engine/ reads inquest.wasm itself, so this one build serves pages, workers and Node.
$(WEB_ENGINE)/inquest.js: $(call objects,wasm,$(WASM_SOURCES)) $(wasm_CORE) $(wasm_VENDOR) \
		src/wasm/imports.js
	$(call announce,LINK)
	$(Q)$(EMCC) $(WASM_LINK_FLAGS) --no-entry -sMODULARIZE=1 -sENVIRONMENT=web -sFILESYSTEM=0 \
		-sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm \
		-sEXPORTED_FUNCTIONS=_malloc,_free --js-library src/wasm/imports.js \
		$(filter-out %.js,$^) -o $@

# The single-file viewer is written last, and stands for the whole folder.
$(WEB)/inquest-viewer.html: $(WEB_ENGINE)/inquest.js $(WEB_SOURCES) $(WEB_EXAMPLE) \
		tools/scripts/bundle-web.mjs | node-modules
	$(call announce,BUNDLE,$(WEB))
	$(Q)node tools/scripts/bundle-web.mjs $(WEB_ENGINE) $(WEB_EXAMPLE) $(WEB)

.PHONY: wasm serve

wasm: $(WEB)/inquest-viewer.html ## Build the WebAssembly engine and the viewer

serve: wasm ## Serve the viewer on localhost
	@node tools/scripts/serve.mjs $(WEB) $(PORT)
