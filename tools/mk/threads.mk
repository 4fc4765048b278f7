# The test of two threads at once, with the core and its libraries under ThreadSanitizer.

THREADS_TEST := $(BUILD)/unit/threads_test
THREADS_SOURCES := tests/threads/threads_test.c src/cli/overlap.c $(sort $(wildcard tests/support/*.c))

threads_CC = $(CC)
threads_AR = $(AR)
threads_FLAGS = -O1 -g1 -fsanitize=thread
threads_VENDOR_FLAGS = $(threads_FLAGS)
threads_PACKAGES := unit
$(eval $(call variant,threads))

$(THREADS_TEST): $(call objects,threads,$(THREADS_SOURCES)) $(threads_CORE) $(threads_VENDOR)
	$(call announce,LINK)
	$(Q)$(CC) $(threads_FLAGS) $(LDFLAGS) $^ -lcmocka -lm -pthread -o $@

EXTRA_TEST_PROGRAMS += $(THREADS_TEST)
