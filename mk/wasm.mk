# The WebAssembly engine and the viewer, in build/web/.

WEB := $(BUILD)/web

# Functions marked EMSCRIPTEN_KEEPALIVE in src/wasm/ are exported.
$(WEB)/engine.mjs: $(call objects,wasm,$(WASM_SOURCES)) $(wasm_CORE) $(wasm_VENDOR)
	$(call announce,LINK)
	$(Q)$(EMCC) $(WASM_LINK_FLAGS) --no-entry -sMODULARIZE=1 -sEXPORT_ES6=1 \
		-sENVIRONMENT=web,worker -sFILESYSTEM=0 -sEXPORTED_FUNCTIONS=_malloc,_free $^ -o $@

.PHONY: wasm

wasm: $(WEB)/engine.mjs ## Build the WebAssembly engine and the viewer
