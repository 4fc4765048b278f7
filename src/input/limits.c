/* The refusal of an input that is past a limit. */
#include "input/limits.h"

#include "base/number.h"

_Noreturn void limit_refuse(Arena *arena, Place place, const char *name, size_t most,
                            const char *unit) {
    context_fail_at(arena_context(arena), INQUEST_ERROR_LIMIT, place,
                    "past the limit on %s: at most %s %s", name, number_count(arena, most), unit);
}
