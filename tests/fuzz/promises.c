/* What must hold whatever the input: a clear refusal, or well-formed output. */
#include "fuzz.h"

#include "base/text.h"
#include "base/utf8.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

void fuzz_require_utf8(const char *text, size_t size) {
    for (size_t at = 0; at < size;) {
        uint32_t codepoint = 0;
        size_t step = utf8_decode((const unsigned char *)text + at, size - at, &codepoint);
        fuzz_require(step > 0, "text is UTF-8");
        at += step;
    }
}

void fuzz_require_refusal(const inquest_error *error) {
    bool blames_the_user =
        error->status == INQUEST_ERROR_USAGE || error->status == INQUEST_ERROR_INPUT ||
        error->status == INQUEST_ERROR_UNITS || error->status == INQUEST_ERROR_LIMIT;
    fuzz_require(blames_the_user, error->message);
    fuzz_require(error->message[0] != '\0', "a refusal says why");
    fuzz_require_utf8(error->message, strlen(error->message));
}

typedef struct Trial {
    Arena *arena;
    void (*work)(Arena *arena, Bytes bytes);
    Bytes bytes;
} Trial;

static void try_work(void *data) {
    const Trial *trial = data;
    trial->work(trial->arena, trial->bytes);
}

void fuzz_in_arena(void (*work)(Arena *arena, Bytes bytes), Bytes bytes) {
    Context context = {0};
    Trial trial = {arena_new(&context), work, bytes};
    if (!context_try(&context, try_work, &trial)) {
        fuzz_require_refusal(&context.error);
    }
    arena_release(trial.arena);
}

static void require_json(const char *text, size_t size) {
    cJSON_InitHooks(NULL);
    cJSON *root = cJSON_ParseWithLength(text, size);
    fuzz_require(root != NULL, "the JSON output parses");
    cJSON_Delete(root);
}

static bool check_output(void *format, const void *bytes, size_t size) {
    fuzz_require(size > 0, "an output is not empty");
    if (text_equal(format, "pdf")) {
        fuzz_require(memcmp(bytes, "%PDF-", strlen("%PDF-")) == 0, "a PDF has its header");
        return true;
    }
    fuzz_require_utf8(bytes, size);
    fuzz_require(!memchr(bytes, '\0', size), "text holds no NUL");
    if (text_is_one_of(format, "json canary")) {
        require_json(bytes, size);
    }
    return true;
}

static bool check_figure(void *user, const char *name, const void *bytes, size_t size) {
    (void)user;
    fuzz_require(!strchr(name, '/'), "a figure stays in its folder");
    return check_output("svg", bytes, size);
}

void fuzz_render(const inquest_request *request, const char *format) {
    inquest_error error;
    inquest_report *report = inquest_report_load(request, &error);
    if (report) {
        inquest_report_render(report, format, check_output, (void *)format, &error);
    }
    if (error.status == INQUEST_OK && text_equal(format, "md")) {
        inquest_report_assets(report, check_figure, NULL, &error);
    }
    if (error.status != INQUEST_OK) {
        fuzz_require_refusal(&error);
    }
    inquest_report_free(report);
}

inquest_file fuzz_sound_table(inquest_role role) {
    static const char TABLE[] = "input_tokens,output_tokens,ttft_ms,e2e_ms,error\n"
                                "100,20,50,450,\n"
                                "900,1,210,210,\n"
                                "400,0,,,timeout\n";
    return (inquest_file){
        .name = "table.csv", .bytes = TABLE, .size = sizeof TABLE - 1, .role = role};
}
