/* A tour of the public functions, which boils all that they give down to one number. */
#ifndef INQUEST_TESTS_TOUR_H
#define INQUEST_TESTS_TOUR_H

#include "inquest.h"

#include <stdint.h>

typedef struct Tour {
    uint64_t digest;
    inquest_error error; /* of the call that ended the tour early */
} Tour;

/* Renders every output and the figures. */
Tour tour_report(const inquest_report *report);

/* Loads the request, tours its report, and verifies its PDF. */
Tour tour_request(const inquest_request *request);

Tour tour_site(const inquest_request *request);

#endif
