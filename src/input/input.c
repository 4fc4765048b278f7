/* From a file's bytes to JSON or tables: unpack, decode, tell which it is, and parse. */
#include "input/input.h"

#include "base/text.h"
#include "input/csv_grid.h"
#include "input/encoding.h"
#include "input/gzip.h"
#include "input/json_mend.h"
#include "input/json_scan.h"
#include "input/limits.h"
#include "input/mistaken.h"
#include "input/unpack.h"

#include <string.h>

static void decode(SourceText *text, Bytes bytes) {
    if (bytes.size > LIMIT_FILE_SIZE) {
        source_text_refuse(text, NULL, "file size", LIMIT_FILE_SIZE / MEBIBYTE, "MiB");
    }
    if (unpack_is_archive(text->arena, bytes)) {
        source_text_fail(text, NULL, "this is an archive; expected one file");
    }
    if (gzip_is_compressed(bytes)) {
        bytes = gzip_decompress(text, bytes);
    }
    if (bytes.size == 0) {
        bytes.data = (const unsigned char *)"";
    }
    mistaken_refuse_binary_format(text, bytes);
    encoding_decode(text, bytes);
}

/* Text that was pasted from a chat or a wiki. The opening line's end stays, to count as a line. */
static void drop_code_fence(SourceText *text) {
    static const char FENCE[] = "```";
    const size_t size = strlen(FENCE);
    const char *end = text->end;
    while (end > text->start && ascii_is_space(end[-1])) {
        end--;
    }
    size_t length = (size_t)(end - text->start);
    if (length < 2 * size || memcmp(text->start, FENCE, size) != 0 ||
        memcmp(end - size, FENCE, size) != 0) {
        return;
    }
    const char *line_end = memchr(text->start, '\n', length);
    if (line_end) {
        text->start = line_end;
        text->end = end - size;
    }
}

typedef struct Attempt {
    SourceText *text;
    const char *first;
} Attempt;

static void parse_strictly(void *data) {
    const Attempt *attempt = data;
    SourceText *text = attempt->text;
    mistaken_refuse_markup(text, attempt->first);
    if (json_scan_recognises(text)) {
        json_scan(text);
    } else {
        text->input->csv = csv_parse(text);
    }
}

static bool take_as_text(SourceText *text, TextTest holds_results) {
    if (!holds_results) {
        return false;
    }
    SourceText trial = *text;
    trial.arena = arena_child(text->arena);
    const Transcript *transcript = transcript_of_text(&trial);
    if (!holds_results(trial.arena, transcript)) {
        arena_release(trial.arena);
        return false;
    }
    Input *input = text->input;
    Input tried = *input;
    *input = (Input){.arena = input->arena, .name = input->name, .text = text};
    input->remarks = tried.remarks;
    input->remarks.count = input->decoding_remarks = tried.decoding_remarks;
    input->transcript = transcript;
    return true;
}

static void scan_mended(void *data) {
    json_scan(data);
}

/* With `must_be_json`, a fault in what is left is the file's true fault. */
static bool take_as_mended_json(SourceText *text, bool must_be_json) {
    Input *input = text->input;
    const Input untouched = *input;
    const SourceText original = *text;
    if (!json_mend(text)) {
        return false;
    }
    input->is_mended = true;
    input->decoding_remarks = input->remarks.count;
    Context *context = arena_context(text->arena);
    if (context_try(context, scan_mended, text)) {
        return true;
    }
    if (must_be_json || context->error.status != INQUEST_ERROR_INPUT) {
        context_rethrow(context);
    }
    *input = untouched;
    *text = original;
    return false;
}

const char *input_why_no_results(const char *name) {
    if (text_ends_with(name, ".md")) {
        return "this text holds no results of its own; to hold a post's numbers against the "
               "results, give it with --write-up";
    }
    return "this text holds no results; expected JSON, a table, or the summary that a benchmark "
           "prints";
}

/* Its first line has a logger's prefix, or its lines are not delimited. */
static bool is_other_text(const SourceText *text, const char *first, bool is_json) {
    enum {
        PEEKED_SIZE = 120
    };
    char line[PEEKED_SIZE] = "";
    memcpy(line, first,
           (size_t)(text->end - first) < sizeof line ? (size_t)(text->end - first)
                                                     : sizeof line - 1);
    line[strcspn(line, "\r\n")] = '\0';
    const char *rest = log_prefix_skip(line);
    return (rest != line && ascii_is_letter(*rest)) || (!is_json && !csv_grid_has_delimiters(text));
}

/* A log may open with a bracket, and nearly any text would pass as a table of one column. So JSON
 * is tried before text, and text before a table, unless that is too long to be worth the search. */
static void parse(SourceText *text, const char *first, TextTest holds_results) {
    Context *context = arena_context(text->arena);
    Attempt attempt = {text, first};
    const Input untouched = *text->input;
    bool is_json = json_scan_recognises(text);
    bool is_table =
        !is_json && (size_t)(text->end - first) > MEBIBYTE && csv_grid_looks_regular(text);
    bool is_text_first = !is_json && !is_table;
    if (is_text_first &&
        (take_as_text(text, holds_results) || take_as_mended_json(text, *first == '/'))) {
        return;
    }
    if (context_try(context, parse_strictly, &attempt)) {
        return;
    }
    inquest_error error = context->error;
    *text->input = untouched;
    if (is_text_first || error.status != INQUEST_ERROR_INPUT ||
        !(take_as_text(text, holds_results) || take_as_mended_json(text, *first == '{'))) {
        if (holds_results && error.status == INQUEST_ERROR_INPUT &&
            is_other_text(text, first, is_json)) {
            mistaken_refuse_markup(text, first);
            source_text_fail(text, NULL, "%s", input_why_no_results(text->input->name));
        }
        context->error = error;
        context_rethrow(context);
    }
}

static Input *read_input(Arena *scratch, const char *name, Bytes bytes, TextTest holds_results,
                         bool is_as_of_1_0) {
    Input *input = ARENA_NEW(scratch, Input);
    input->arena = scratch;
    input->name = name;
    SourceText *text = ARENA_NEW(scratch, SourceText);
    *text = (SourceText){.arena = scratch, .input = input, .is_as_of_1_0 = is_as_of_1_0};
    input->text = text;
    decode(text, bytes);
    input->decoding_remarks = input->remarks.count;
    drop_code_fence(text);

    const char *first = text->start;
    while (first < text->end && ascii_is_space(*first)) {
        first++;
    }
    if (first == text->end) {
        source_text_fail(text, NULL, "the file is empty; expected JSON, a table or console text");
    }
    parse(text, first, holds_results);
    return input;
}

Input *input_parse(Arena *scratch, const char *name, Bytes bytes) {
    return read_input(scratch, name, bytes, NULL, false);
}

Input *input_parse_with_text(Arena *scratch, const char *name, Bytes bytes,
                             TextTest holds_results) {
    return read_input(scratch, name, bytes, holds_results, false);
}

Input *input_parse_as_of_1_0(Arena *scratch, const char *name, Bytes bytes) {
    return read_input(scratch, name, bytes, NULL, true);
}

Input *input_parse_cleaned(const Input *original, Bytes cleaned, const EditList *edits) {
    Arena *arena = original->arena;
    SourceText *text = ARENA_NEW(arena, SourceText);
    Input *input = ARENA_NEW(arena, Input);
    *input = (Input){.arena = arena, .name = original->name, .text = text};
    const char *start = (const char *)cleaned.data;
    *text = (SourceText){.arena = arena,
                         .input = input,
                         .start = start,
                         .end = start + cleaned.size,
                         .next_progress = start,
                         .original = edits ? original->text : NULL,
                         .edits = edits};
    for (; input->decoding_remarks < original->decoding_remarks; input->decoding_remarks++) {
        source_text_remark(text, original->remarks.items[input->decoding_remarks]);
    }
    if (original->csv) {
        input->csv = csv_parse(text);
    } else if (original->transcript) {
        input->transcript = transcript_of_text(text);
    } else {
        json_scan(text);
    }
    return input;
}

size_t input_document_count(const Input *input) {
    return json_count(input->all_documents);
}

const Json *input_document(const Input *input, size_t index) {
    return json_peek_at(input->all_documents, index);
}

const Json *input_root(const Input *input) {
    return input_document(input, 0);
}
