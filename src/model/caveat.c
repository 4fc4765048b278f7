/* What the catalogue says of a caveat. */
#include "model/caveat.h"

#include "base/text.h"

bool caveat_is(const Caveat *caveat, const CaveatType *type) {
    return text_equal(caveat->code, type->code);
}

Severity caveat_severity(const Caveat *caveat) {
    return caveat->type ? caveat->type->severity : SEVERITY_CAUTION;
}

const char *caveat_remedy(const Caveat *caveat) {
    return caveat->type ? caveat->type->remedy : NULL;
}
