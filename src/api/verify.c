/* Not written yet. */
#include "inquest.h"

inquest_verification *inquest_verify(const inquest_request *r, inquest_error *e) {
    (void)r;
    (void)e;
    return NULL;
}
bool inquest_verification_passed(const inquest_verification *v) {
    return !v;
}
const char *inquest_verification_text(const inquest_verification *v) {
    (void)v;
    return "";
}
const inquest_report *inquest_verification_report(const inquest_verification *v) {
    (void)v;
    return NULL;
}
void inquest_verification_free(inquest_verification *v) {
    (void)v;
}
