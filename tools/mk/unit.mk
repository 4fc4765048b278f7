# The cmocka programs, built under AddressSanitizer and UndefinedBehaviorSanitizer.

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZE_OPT ?= -O1

sanitize_CC = $(CC)
sanitize_AR = $(AR)
sanitize_FLAGS = $(SANITIZE_OPT) -g1 -fno-omit-frame-pointer $(SANITIZERS)
sanitize_VENDOR_FLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=address
sanitize_PACKAGES := unit
$(eval $(call variant,sanitize))

UNIT_SOURCES := $(sort $(wildcard tests/unit/*_test.c))
UNIT_PROGRAMS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(UNIT_SOURCES))
SUPPORT_OBJECTS := $(call objects,sanitize,$(sort $(wildcard tests/support/*.c)))
SUPPORT_ARCHIVE := $(BUILD)/obj/sanitize/support.a

$(SUPPORT_ARCHIVE): $(SUPPORT_OBJECTS)
	$(Q)mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $^

# A test that needs linker flags of its own gets them from NAME_test_LDFLAGS.
$(UNIT_PROGRAMS): $(BUILD)/unit/%: $(BUILD)/obj/sanitize/tests/unit/%.o $(SUPPORT_ARCHIVE) \
		$(sanitize_CORE) $(sanitize_VENDOR)
	$(call announce,LINK)
	$(Q)$(CC) $(SANITIZERS) $(LDFLAGS) $($*_LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) \
		-lcmocka -lm -pthread -o $@

.PHONY: unit

unit: $(if $(T),$(T:%=$(BUILD)/unit/%_test),$(UNIT_PROGRAMS)) ## Run the unit tests, or T=NAME alone
	@status=0; for program in $^; do $$program || status=1; done; exit $$status
