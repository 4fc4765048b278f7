/* inference-perf's per_request_lifecycle_metrics.json: seconds on a monotonic clock. */
#include "base/text.h"
#include "formats/harness/run.h"
#include "formats/readers/inference_perf/parts.h"

#include <math.h>

typedef struct Request {
    double start;
    double end;
    double input_tokens;
    double output_tokens;
    double server_tokens;
    double server_input;
    double ttft; /* in ms */
    JsonNumbers token_times;
    JsonNumbers chunk_times;
    bool times_chunks; /* the layout before April 2026, whose token times are those of chunks */
} Request;

typedef struct Records {
    Reader *reader;
    Population *run;
    double *arrivals;
    double *ttfts;
    double *e2es;
    double *inputs;
    double *outputs;
    NumberList chunk_gaps;
    size_t *gap_starts;
    NumberList own[LIFECYCLE_COUNT];
    size_t *own_starts[LIFECYCLE_COUNT];
    bool is_ttft_in_doubt;
    bool lacks_info;
} Records;

static Request read_request(const Json *node) {
    const Json *info = json_object(json_get(node, "info"));
    const Json *nested = json_object(record_first(info, "response_metrics response_info"));
    const Json *response = nested ? nested : info;
    Request request = {.times_chunks = !nested};
    request.start = json_number(json_require(node, "start_time"));
    request.end = json_number(json_require(node, "end_time"));
    request.input_tokens =
        json_whole(record_first(info, "request_metrics/text/input_tokens input_tokens"));
    request.output_tokens = json_whole(json_get(response, "output_tokens"));
    double served = json_whole(
        record_first(response, "server_usage/completion_tokens server_usage/output_tokens"));
    request.server_tokens = isnan(served) ? request.output_tokens : served;
    request.token_times = json_numbers(json_get(response, "output_token_times"));
    request.chunk_times = json_numbers(json_get(response, "chunk_times"));
    if (request.chunk_times.count == 0) {
        request.chunk_times = request.token_times;
    }
    request.ttft = request.token_times.count > 0
                       ? (request.token_times.items[0] - request.start) * MS_PER_SECOND
                       : NAN;
    served =
        json_whole(record_first(response, "server_usage/prompt_tokens server_usage/input_tokens"));
    request.server_input = isnan(served) ? request.input_tokens : served;
    if (!info) {
        const Json *computed = json_object(json_get(node, "computed_metrics"));
        request.input_tokens = json_whole(json_get(computed, "input_tokens"));
        request.output_tokens = json_whole(json_get(computed, "output_tokens"));
        request.ttft = json_number(json_get(computed, "time_to_first_token")) * MS_PER_SECOND;
    }
    return request;
}

static const char *error_text(Arena *arena, const Json *error) {
    if (json_type(error) != JSON_OBJECT) {
        return json_string(error);
    }
    const char *type = error_gist(arena, json_text(json_get(error, "error_type")));
    const char *message = error_gist(arena, json_text(json_get(error, "error_msg")));
    return reason_of_two(arena, type, message);
}

static void add_own(Records *records, LifecycleSamples id, double value) {
    if (isfinite(value)) {
        LIST_PUSH(records->reader->scratch, &records->own[id], value);
    }
}

static void add_gaps(Arena *arena, NumberList *gaps, JsonNumbers times) {
    for (size_t i = 1; i < times.count; i++) {
        double gap = (times.items[i] - times.items[i - 1]) * MS_PER_SECOND;
        if (isfinite(gap)) {
            LIST_PUSH(arena, gaps, gap);
        }
    }
}

static double per_token(double time, double tokens, double otherwise) {
    return tokens > 0 ? time / tokens : otherwise;
}

static void add_streamed(Records *records, const Request *request) {
    JsonNumbers times = request->token_times;
    double decode = (times.items[times.count - 1] - times.items[0]) * MS_PER_SECOND;
    double tokens = request->times_chunks ? (double)times.count : request->output_tokens;
    add_own(records, LIFECYCLE_TTFT, (times.items[0] - request->start) * MS_PER_SECOND);
    add_own(records, LIFECYCLE_TPOT, per_token(decode, tokens - 1, NAN));
    add_own(records, LIFECYCLE_SERVER_TPOT, per_token(decode, request->server_tokens - 1, NAN));
    add_gaps(records->reader->scratch, &records->own[LIFECYCLE_GAPS], times);
}

static void add_success(Records *records, size_t row, const Request *request) {
    double e2e = records->e2es[row];
    records->outputs[row] = request->output_tokens;
    add_own(records, LIFECYCLE_LATENCY, e2e);
    add_own(records, LIFECYCLE_INPUT, request->input_tokens);
    add_own(records, LIFECYCLE_OUTPUT, request->output_tokens);
    add_own(records, LIFECYCLE_SERVER_OUTPUT, request->server_tokens);
    add_own(records, LIFECYCLE_NORMALIZED, per_token(e2e, request->output_tokens, 0));
    add_own(records, LIFECYCLE_SERVER_NORMALIZED, per_token(e2e, request->server_tokens, 0));
    add_gaps(records->reader->arena, &records->chunk_gaps, request->chunk_times);
    add_own(records, LIFECYCLE_SERVER_INPUT, request->server_input);
    records->ttfts[row] = request->ttft;
    if (request->token_times.count == 0) {
        add_own(records, LIFECYCLE_TTFT, request->ttft);
    }
    if (request->token_times.count > 1) {
        add_streamed(records, request);
    }
    records->is_ttft_in_doubt |= request->times_chunks && request->token_times.count == 1;
}

static void read_rows(Records *records, const Json *list) {
    Population *run = records->run;
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t row = 0; row < run->row_count; row++) {
        const Json *node = json_object(json_at(list, row));
        const Json *error = json_get(node, "error");
        Request request = read_request(node);
        first = fmin(first, request.start);
        last = fmax(last, request.end);
        records->arrivals[row] = request.start * MS_PER_SECOND;
        records->e2es[row] = (request.end - request.start) * MS_PER_SECOND;
        records->inputs[row] = request.input_tokens;
        if (error) {
            run_set_error(records->reader, run, row, OUTCOME_FAILED,
                          error_text(records->reader->scratch, error));
            add_own(records, LIFECYCLE_FAILED_LATENCY, records->e2es[row]);
        } else {
            add_success(records, row, &request);
            records->lacks_info = records->lacks_info || !json_peek(node, "info");
        }
        for (size_t id = 0; id < LIFECYCLE_SPAN; id++) {
            records->own_starts[id][row + 1] = records->own[id].count;
        }
        records->gap_starts[row + 1] = records->chunk_gaps.count;
    }
    run->duration = isfinite(last - first) ? (last - first) * MS_PER_SECOND : NAN;
    add_own(records, LIFECYCLE_SPAN, run->duration);
}

static void add_unordered_series(const Records *records) {
    Reader *reader = records->reader;
    if (records->chunk_gaps.count > 0) {
        Series *gaps = population_add_unordered(reader->arena, records->run, &METRIC_ITL, 0);
        gaps->values = records->chunk_gaps.items;
        gaps->count = records->chunk_gaps.count;
        gaps->row_starts = records->gap_starts;
    }
    for (size_t id = 0; id < LIFECYCLE_COUNT; id++) {
        Series *own = run_add_own(reader, records->run, &LIFECYCLE_METRICS[id],
                                  records->own[id].items, NULL, records->own[id].count);
        own->row_starts = records->own_starts[id];
        if (records->lacks_info && id >= LIFECYCLE_GAPS && id <= LIFECYCLE_SERVER_INPUT) {
            own->gap = "each request’s info, which was not saved";
        }
        if (id == LIFECYCLE_TTFT && records->is_ttft_in_doubt) {
            own->gap = "to know whether this version counts replies of one chunk";
        }
    }
}

void inference_perf_read_records(Reader *reader, const Json *list) {
    Arena *arena = reader->arena;
    Population *run = reader_add_population(reader, POPULATION_RUN, list);
    Records records = {.reader = reader, .run = run};
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    run->is_half = true;
    run_add_rows(reader, run, list, json_count(list));
    records.arrivals = population_add_series(arena, run, &METRIC_ARRIVAL)->values;
    records.ttfts = population_add_series(arena, run, &METRIC_TTFT)->values;
    records.e2es = population_add_series(arena, run, &METRIC_E2E)->values;
    records.inputs = population_add_series(arena, run, &METRIC_INPUT_TOKENS)->values;
    records.outputs = population_add_series(arena, run, &METRIC_OUTPUT_TOKENS)->values;
    records.gap_starts = ARENA_ARRAY(arena, size_t, run->row_count + 1);
    for (size_t id = 0; id < LIFECYCLE_SPAN; id++) {
        records.own_starts[id] = ARENA_ARRAY(arena, size_t, run->row_count + 1);
    }
    read_rows(&records, list);
    population_derive_tpot(arena, run);
    add_unordered_series(&records);
    run->counts = population_count_rows(run);
    run->counts.incomplete = NAN;
    inference_perf_warn_of_stages(reader, run);
}
