# The core, compiled to WebAssembly objects with Debian's Emscripten.

# Emscripten's optimiser needs Debian's acorn, which a Node from elsewhere does not look for.
EMCC ?= NODE_PATH=/usr/share/nodejs emcc
WASM_OPT ?= -O2

wasm_CC = $(EMCC)
wasm_AR = emar
wasm_FLAGS = $(WASM_OPT)
wasm_VENDOR_FLAGS = -Os
wasm_PACKAGES := wasm
$(eval $(call variant,wasm))

# libharu alone puts 128 KB on the stack.
WASM_LINK_FLAGS = $(WASM_OPT) -Wl,--fatal-warnings \
	-sALLOW_MEMORY_GROWTH=1 -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=4MB
