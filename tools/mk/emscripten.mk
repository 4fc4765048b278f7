# The core, compiled to WebAssembly objects with Debian's Emscripten.

# Emscripten's optimiser needs Debian's acorn, which a Node from elsewhere does not look for.
EMCC ?= NODE_PATH=/usr/share/nodejs emcc
WASM_OPT ?= -O2

# emcc takes twice as long to start as its compiler takes for a file, so it is asked just once,
# at first use, for the flags that it would pass.
WASM_CLANG ?= clang-14
EMCC_FLAGS = $(eval EMCC_FLAGS := $$(shell $(EMCC) --cflags))$(EMCC_FLAGS)

wasm_CC = $(WASM_CLANG)
wasm_AR = emar
wasm_TARGET = $(EMCC_FLAGS)
wasm_FLAGS = $(wasm_TARGET) $(WASM_OPT)
wasm_VENDOR_FLAGS = $(wasm_TARGET) -Os
wasm_PACKAGES := wasm
$(eval $(call variant,wasm))

# Readers wait for the download, so only the code that sees every number is compiled for speed.
PER_NUMBER := src/base/% $(wildcard src/input/*.c) src/stats/% src/model/population.c \
	src/formats/harness/serving_% src/formats/table/% src/formats/sanity/% src/analysis/curve.c
$(call objects,wasm,$(filter-out $(PER_NUMBER),$(CORE_SOURCES))): FILE_FLAGS = -Oz

# libharu alone puts 128 KB on the stack. Each growth of the memory may set off a garbage
# collection, so it doubles. Binaryen would undo PER_PART (see src/base/compiler.h).
WASM_LINK_FLAGS = $(WASM_OPT) -Wl,--fatal-warnings \
	-sALLOW_MEMORY_GROWTH=1 -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=4MB \
	-sMEMORY_GROWTH_GEOMETRIC_STEP=1 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=30
