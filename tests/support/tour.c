/* A tour of the public functions. It asserts nothing, so that any thread may take it. */
#include "support/tour.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

/* FNV-1a. */
static bool digest_piece(void *user, const void *bytes, size_t size) {
    Tour *tour = user;
    for (size_t i = 0; i < size; i++) {
        tour->digest = (tour->digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    }
    return true;
}

static bool digest_file(void *user, const char *name, const void *bytes, size_t size) {
    digest_piece(user, name, strlen(name));
    return digest_piece(user, bytes, size);
}

Tour tour_report(const inquest_report *report) {
    static const char *const FORMATS[] = {"html", "pdf", "md", "json", "csv", "text", "audit"};
    Tour tour = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (inquest_report_render(report, FORMATS[i], digest_piece, &tour, &tour.error)) {
            return tour;
        }
    }
    inquest_report_assets(report, digest_file, &tour, &tour.error);
    return tour;
}

static bool append_piece(void *user, const void *bytes, size_t size) {
    inquest_file *file = user;
    unsigned char *grown = realloc((void *)file->bytes, file->size + size);
    if (grown) {
        memcpy(grown + file->size, bytes, size);
        file->bytes = grown;
        file->size += size;
    }
    return grown != NULL;
}

static void verify_pdf(Tour *tour, const inquest_report *report, const inquest_request *original) {
    inquest_file pdf = {.name = "report.pdf"};
    inquest_request request = {
        .files = &pdf, .file_count = 1, .resize = original->resize, .user = original->user};
    if (inquest_report_render(report, "pdf", append_piece, &pdf, &tour->error) == INQUEST_OK) {
        inquest_verification *verification = inquest_verify(&request, &tour->error);
        const char *text = verification ? inquest_verification_text(verification) : "";
        digest_piece(tour, text, strlen(text));
        inquest_verification_free(verification);
    }
    free((void *)pdf.bytes);
}

Tour tour_request(const inquest_request *request) {
    Tour tour = {0};
    inquest_report *report = inquest_report_load(request, &tour.error);
    if (report) {
        tour = tour_report(report);
    }
    if (tour.error.status == INQUEST_OK) {
        verify_pdf(&tour, report, request);
    }
    inquest_report_free(report);
    return tour;
}

Tour tour_site(const inquest_request *request) {
    Tour tour = {0};
    inquest_site_build(request, digest_file, &tour, &tour.error);
    return tour;
}
