/* Turns SOURCE_DATE_EPOCH into a date. */
#include "cli/source_date.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

#define LAST_SECOND_OF_9999 253402300799ULL

void source_date_apply(Arguments *arguments) {
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    if (!epoch || !*epoch || arguments_has_option(arguments, "date")) {
        return;
    }
    unsigned long long seconds = strtoull(epoch, NULL, 10);
    if (epoch[strspn(epoch, "0123456789")] != '\0' || seconds > LAST_SECOND_OF_9999) {
        console_fail("SOURCE_DATE_EPOCH is '%s'; expected whole seconds since 1970", epoch);
    }
    arguments_add_option(arguments, (inquest_option){"date", memory_format("@%llu", seconds)});
}
