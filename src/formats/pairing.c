/* Not written yet. */
#include "formats/passes.h"

void pairing_link(Model *model) {
    (void)model;
}
