/* The per-request arrays of a vLLM or SGLang result. */
#include "formats/harness/serving.h"

#include "base/text.h"
#include "caveats/harness.h"
#include "formats/harness/run.h"
#include "metrics/replay.h"

#include <math.h>

/* In seconds: two readings of the clock for one chunk lie closer than this. */
#define SAME_INSTANT 1e-4

const Metric METRIC_ITL_WITH_TTFT = {
    .key = "itl_with_ttft", .title = "the gaps, first tokens included", .unit = "ms"};

/* Embeddings have no first token. Without `errors`, latencies may mix failures with successes. */
static const Json *leading_array(const Json *root) {
    const Json *ttfts = json_get(root, "ttfts");
    double listed = (double)json_count(json_peek(root, "latencies"));
    bool are_told_apart =
        json_has(root, "errors") || (listed == json_number(json_get(root, "completed")) &&
                                     !(json_number(json_get(root, "failed")) > 0));
    return !ttfts && are_told_apart ? json_get(root, "latencies") : ttfts;
}

/* The rows that every array has. `*shortest` is the array that sets that number. */
static size_t count_rows(const Json *root, const Json **shortest, size_t *longest) {
    static const char *const ARRAYS[] = {"ttfts",  "itls",        "input_lens", "output_lens",
                                         "errors", "start_times", "latencies"};
    *shortest = leading_array(root);
    *longest = 0;
    for (size_t i = 0; i < COUNT_OF(ARRAYS); i++) {
        const Json *array = json_array(json_get(root, ARRAYS[i]));
        size_t count = json_count(array);
        if (count > 0 && count < json_count(*shortest)) {
            *shortest = array;
        }
        *longest = count > *longest ? count : *longest;
    }
    return json_count(*shortest);
}

static Series *add_array(Reader *reader, Population *run, const Metric *metric, const Json *array,
                         double scale) {
    JsonNumbers numbers = json_numbers(array);
    if (numbers.count == 0) {
        return NULL;
    }
    Series *series = population_add_series(reader->arena, run, metric);
    for (size_t row = 0; row < run->row_count && row < numbers.count; row++) {
        series->values[row] = numbers.items[row] * scale;
    }
    return series;
}

/* An error's text can be empty. Such a failure looks like an empty reply, and only the stated
 * count of successes tells the two apart. */
static void find_silent_failures(Reader *reader, Population *run, double completed) {
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    double answered = 0;
    for (size_t row = 0; row < run->row_count; row++) {
        answered += run->outcomes[row] == OUTCOME_OK && series_at(tokens, row) != 0;
    }
    for (size_t row = 0; answered == completed && row < run->row_count; row++) {
        if (run->outcomes[row] == OUTCOME_OK && series_at(tokens, row) == 0) {
            population_set_outcome(reader->arena, run, row, OUTCOME_FAILED, NULL);
        }
    }
}

static void read_outcomes(Reader *reader, Population *run, const Json *root) {
    const Json *errors = json_get(root, "errors");
    const Series *ttft = population_series(run, METRIC_TTFT.key);
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    for (size_t row = 0; row < run->row_count && row < json_count(errors); row++) {
        const char *error = json_text(json_at(errors, row));
        if (!text_is_blank(error)) {
            /* The client gives every failure 0 tokens. Anything else it counted as a success. */
            Outcome outcome = series_at(tokens, row) > 0 ? OUTCOME_OK : OUTCOME_FAILED;
            run_set_error(reader, run, row, outcome, error);
        }
    }
    find_silent_failures(reader, run, json_number(json_get(root, "completed")));
    for (size_t row = 0; row < run->row_count; row++) {
        if (run->outcomes[row] == OUTCOME_OK && series_at(ttft, row) == 0 &&
            json_count(json_peek_at(json_peek(root, "itls"), row)) == 0) {
            run->outcomes[row] = OUTCOME_EMPTY;
        }
    }
}

/* Unless the client is known for it, some reply must also have a gap too many. */
static bool gaps_open_with_ttft(const Population *run, const Json *lists, bool is_known) {
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    const Series *ttft = population_series(run, METRIC_TTFT.key);
    size_t seen = 0;
    for (size_t row = 0; row < run->row_count; row++) {
        if (run->outcomes[row] != OUTCOME_OK) {
            continue;
        }
        JsonNumbers gaps = json_numbers(json_at(lists, row));
        double first = series_at(ttft, row) / MS_PER_SECOND;
        if (gaps.count == 0 || !(fabs(gaps.items[0] - first) < SAME_INSTANT)) {
            return false;
        }
        seen += is_known || (double)gaps.count >= series_at(tokens, row);
    }
    return seen > 0;
}

/* Adds those that are finite to `pooled`, in ms, and returns the sum of all. They may lie further
 * on in its own memory. */
static PER_PART double add_gaps(Series *pooled, const double *seconds, size_t count) {
    double *next = pooled->values + pooled->count;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double gap = seconds[i] * MS_PER_SECOND;
        *next = gap;
        next += isfinite(gap) != 0;
        sum += gap;
    }
    pooled->count = (size_t)(next - pooled->values);
    return sum;
}

typedef struct Listed {
    const Json *lists;
    double *seconds; /* of all the lists; pooling overwrites them */
    size_t skipped;  /* at the start of each */
} Listed;

/* Pools the gaps of the successes. With `e2e`, adds them to it. */
static Series *pool_gaps(Reader *reader, Population *run, const Metric *metric, Listed listed,
                         Series *e2e) {
    Series *pooled = population_add_unordered(reader->arena, run, metric, 0);
    size_t *starts = ARENA_ARRAY(reader->arena, size_t, run->row_count + 1);
    pooled->values = listed.seconds;
    pooled->row_starts = starts;
    const double *next = listed.seconds;
    for (size_t row = 0; row < run->row_count; row++) {
        size_t count = json_count(json_peek_at(listed.lists, row));
        bool is_sound = run->outcomes[row] == OUTCOME_OK && !(run->remarks && run->remarks[row]);
        if (is_sound && count > listed.skipped) {
            double sum = add_gaps(pooled, next + listed.skipped, count - listed.skipped);
            if (e2e) {
                e2e->values[row] += sum;
            }
        }
        starts[row + 1] = pooled->count;
        next += count;
    }
    return pooled;
}

static void read_gaps(Reader *reader, Population *run, const Json *lists, ServingDialect dialect) {
    Series *rebuilt = NULL;
    if (!population_series(run, METRIC_E2E.key)) {
        const Series *ttft = population_series(run, METRIC_TTFT.key);
        rebuilt = population_add_series(reader->arena, run, &METRIC_E2E);
        for (size_t row = 0; row < run->row_count; row++) {
            rebuilt->values[row] = run->outcomes[row] == OUTCOME_OK ? series_at(ttft, row) : NAN;
        }
    }
    bool may_repeat = dialect.repeats_first_gap || !options_replay_1_0(reader->model->options);
    bool repeats = may_repeat && gaps_open_with_ttft(run, lists, dialect.repeats_first_gap);
    NumberList all = json_take_numbers(reader->arena, lists, run->row_count);
    double *copy = repeats ? arena_copy(reader->arena, all.items, all.count, sizeof *copy) : NULL;
    pool_gaps(reader, run, &METRIC_ITL, (Listed){lists, all.items, repeats ? 1 : 0}, rebuilt);
    if (repeats) {
        pool_gaps(reader, run, &METRIC_ITL_WITH_TTFT, (Listed){lists, copy, 0}, NULL)
            ->is_audit_only = true;
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_ITL_INCLUDES_TTFT,
                             .metrics = "itl itl_with_ttft",
                             .pointer = json_pointer(reader->scratch, lists)});
    }
}

/* A list is cut short if it is shorter than its neighbours, or than two stated counts. */
static void check_length(Reader *reader, Population *run, const Json *root, const Json *shortest,
                         size_t longest) {
    double rows = (double)run->row_count;
    double completed = json_number(json_get(root, "completed"));
    double sent = json_number(json_get(root, "num_prompts"));
    double total = json_number(json_get(root, "total_input_tokens"));
    const Series *inputs = population_series(run, METRIC_INPUT_TOKENS.key);
    double listed_total = 0;
    for (size_t row = 0; row < run->row_count; row++) {
        listed_total += run->outcomes[row] != OUTCOME_FAILED ? series_at(inputs, row) : 0;
    }
    bool lacks_successes =
        population_count_rows(run).ok < completed && !(rows >= sent) && listed_total != total;
    if (lacks_successes || longest > run->row_count) {
        double stated = fmax(fmax(sent, completed), (double)longest);
        run_mark_partial(reader->model, run, json_pointer(reader->scratch, shortest), rows, stated);
    }
}

void serving_read_rows(Reader *reader, Population *run, const Json *root, ServingDialect dialect) {
    const Json *shortest = NULL;
    size_t longest = 0;
    size_t count = count_rows(root, &shortest, &longest);
    bool was_unread = !json_has(root, "ttfts") && !json_has(root, "errors");
    if (count == 0 || (was_unread && options_replay_1_0(reader->model->options))) {
        return;
    }
    run_add_rows(reader, run, leading_array(root), count);
    add_array(reader, run, &METRIC_TTFT, dialect.is_pooling ? NULL : json_get(root, "ttfts"),
              MS_PER_SECOND);
    add_array(reader, run, &METRIC_E2E, json_get(root, "latencies"), MS_PER_SECOND);
    add_array(reader, run, &METRIC_ARRIVAL, json_get(root, "start_times"), MS_PER_SECOND);
    add_array(reader, run, &METRIC_ADMISSION_LAG, json_get(root, "queue_times"), MS_PER_SECOND);
    add_array(reader, run, &METRIC_INPUT_TOKENS, json_get(root, "input_lens"), 1);
    add_array(reader, run, &METRIC_OUTPUT_TOKENS,
              dialect.is_pooling ? NULL : json_get(root, "output_lens"), 1);
    add_array(reader, run, &METRIC_CACHED_TOKENS, json_get(root, "cached_tokens"), 1);
    read_outcomes(reader, run, root);
    if (json_count(json_get(root, "itls")) > 0 && !dialect.is_pooling) {
        read_gaps(reader, run, json_get(root, "itls"), dialect);
    }
    population_derive_tpot(reader->arena, run);
    check_length(reader, run, root, shortest, longest);
}
