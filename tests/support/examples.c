/* Files of the checkout, for tests that run from its root. */
#define _POSIX_C_SOURCE 200809L

#include "support/examples.h"

#include "base/buffer.h"
#include "base/text.h"
#include "support/unit.h"

#include <glob.h>
#include <stdio.h>

static inquest_file read_file(Arena *arena, const char *path, inquest_role role) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    Buffer content = buffer_new(arena);
    char piece[BUFSIZ];
    for (size_t size = 0; (size = fread(piece, 1, sizeof piece, stream)) > 0;) {
        buffer_add(&content, piece, size);
    }
    fclose(stream);
    return (inquest_file){
        .name = text_copy(arena, path), .bytes = content.data, .size = content.size, .role = role};
}

size_t examples_add(Arena *arena, FileList *files, const char *pattern, inquest_role role) {
    glob_t matches = {0};
    glob(pattern, 0, NULL, &matches);
    size_t count = matches.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        inquest_file file = read_file(arena, matches.gl_pathv[i], role);
        LIST_PUSH(arena, files, file);
    }
    globfree(&matches);
    return count;
}

FileList examples_inputs(Arena *arena) {
    static const char *const PATTERNS[] = {"examples/*.json", "examples/*.csv",
                                           "examples/console/*.log", "examples/harnesses/*/*.*"};
    FileList files = {0};
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        examples_add(arena, &files, PATTERNS[i], INQUEST_ROLE_INPUT);
    }
    assert_true(files.count > 0);
    return files;
}

typedef struct Part {
    const char *pattern;
    inquest_role role;
} Part;

static const Part REQUESTS[][2] = {
    {{"examples/observation-archive.json", INQUEST_ROLE_INPUT},
     {"examples/notes.md", INQUEST_ROLE_NOTES}},
    {{"examples/refill-trace.json", INQUEST_ROLE_INPUT},
     {"examples/one-off.json", INQUEST_ROLE_INPUT}},
    {{"examples/requests.csv", INQUEST_ROLE_INPUT}, {"examples/meta.json", INQUEST_ROLE_META}},
    {{"examples/campaign/*.jsonl", INQUEST_ROLE_INPUT},
     {"examples/post.md", INQUEST_ROLE_WRITE_UP}},
    {{"examples/compare/base*", INQUEST_ROLE_BASE},
     {"examples/compare/candidate*", INQUEST_ROLE_CANDIDATE}},
    {{"examples/calibrate/trial*", INQUEST_ROLE_REAL},
     {"examples/calibrate/sim*", INQUEST_ROLE_SIM}},
};

RequestList examples_requests(Arena *arena) {
    static const inquest_option OBJECTIVE = {"slo", "ttft_ms <= 200 + input_tokens / 8"};
    RequestList requests = {0};
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        FileList files = {0};
        for (size_t j = 0; j < COUNT_OF(REQUESTS[i]); j++) {
            assert_true(examples_add(arena, &files, REQUESTS[i][j].pattern, REQUESTS[i][j].role));
        }
        bool has_sides = REQUESTS[i][0].role != INQUEST_ROLE_INPUT;
        inquest_request request = {.files = files.items,
                                   .file_count = files.count,
                                   .options = &OBJECTIVE,
                                   .option_count = has_sides ? 1 : 0};
        LIST_PUSH(arena, &requests, request);
    }
    return requests;
}
