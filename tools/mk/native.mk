# The static program and the static library.

OBJCOPY ?= objcopy
PROGRAM := $(BUILD)/inquest
LIBRARY := $(BUILD)/libinquest.a

native_CC = $(CC)
native_AR = $(AR)
native_FLAGS = $(OPT) $(CPPFLAGS) $(CFLAGS)
native_VENDOR_FLAGS = -O2
$(eval $(call variant,native))

CLI_OBJECTS := $(call objects,native,$(CLI_SOURCES))

.PHONY: all objects

all: $(PROGRAM) $(LIBRARY) ## Build the program and the library (the default)

objects: $(native_OBJECTS) $(CLI_OBJECTS) ## Compile without linking

# One object in which only the public names are global, so that a program may link its own zlib
# or cJSON beside it.
$(LIBRARY): $(native_OBJECTS) $(native_VENDOR) $(BUILD)/generated/sources.list
	$(call announce,AR)
	$(Q)$(CC) -r -nostdlib $(native_OBJECTS) $(native_VENDOR) -o $(BUILD)/obj/native/inquest.o
	$(Q)$(OBJCOPY) --wildcard --keep-global-symbol='inquest_*' $(BUILD)/obj/native/inquest.o
	$(Q)rm -f $@ && $(AR) qcs $@ $(BUILD)/obj/native/inquest.o

$(PROGRAM): $(CLI_OBJECTS) $(LIBRARY)
	$(call announce,LINK)
	$(Q)$(CC) -static -Wl,--gc-sections $(LDFLAGS) $^ -lm -pthread -o $@
