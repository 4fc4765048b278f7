/* Not written yet. */
#include "inquest.h"

inquest_status inquest_site_build(const inquest_request *r, inquest_emit_fn emit, void *user,
                                  inquest_error *e) {
    (void)r;
    (void)emit;
    (void)user;
    (void)e;
    return INQUEST_ERROR_INTERNAL;
}
