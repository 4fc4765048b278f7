/* The requests that a GuideLLM benchmark lists. */
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/readers/guidellm/parts.h"

#include <math.h>

static double number_at(const Json *request, const char *paths) {
    return json_number(record_first(request, paths));
}

static GuideRequest read_request(const Json *list, size_t position, Outcome outcome) {
    const Json *node = json_object(json_at(list, position));
    GuideRequest request = {.node = node, .position = position, .outcome = outcome};
    request.start = number_at(node, "info/timings/request_start start_time request_start_time");
    request.first_token =
        number_at(node, "info/timings/first_token_iteration info/timings/first_iteration "
                        "first_token_time");
    request.first_visible = number_at(node, "info/timings/first_output_token_iteration");
    request.last_token =
        number_at(node, "info/timings/last_token_iteration info/timings/last_iteration "
                        "last_token_time");
    request.end = number_at(node, "info/timings/request_end end_time request_end_time");
    request.input_tokens = json_whole(json_get(node, "prompt_tokens"));
    request.output_tokens = json_whole(json_get(node, "output_tokens"));
    return request;
}

/* Returns how many it left out. */
static size_t list_requests(GuideBenchmark *benchmark, const char *path, Outcome outcome) {
    const Json *list = json_array(json_get(benchmark->node, path));
    size_t outside = 0;
    for (size_t i = 0; i < json_count(list); i++) {
        GuideRequest request = read_request(list, i, outcome);
        double start = isnan(request.start) ? request.end : request.start;
        if (request.end < benchmark->window_start || start > benchmark->window_end) {
            outside++;
        } else {
            LIST_PUSH(benchmark->reader->scratch, &benchmark->requests, request);
        }
    }
    return outside;
}

/* Only successes are ever pointed at, so the rows take their places from that list. */
static void add_rows(const GuideBenchmark *benchmark) {
    Reader *reader = benchmark->reader;
    Population *run = benchmark->run;
    size_t *positions = ARENA_ARRAY(reader->arena, size_t, benchmark->requests.count);
    run_add_rows(reader, run, json_get(benchmark->node, "requests/successful"),
                 benchmark->requests.count);
    run->row_numbers = positions;
    for (size_t row = 0; row < run->row_count; row++) {
        const GuideRequest *request = &benchmark->requests.items[row];
        const char *error = json_string(record_first(request->node, "error info/error"));
        positions[row] = request->position;
        run_set_error(reader, run, row, request->outcome, error);
    }
}

static void add_series(const GuideBenchmark *benchmark) {
    Arena *arena = benchmark->reader->arena;
    Population *run = benchmark->run;
    double *arrivals = population_add_series(arena, run, &METRIC_ARRIVAL)->values;
    double *ttfts = population_add_series(arena, run, &METRIC_TTFT)->values;
    double *e2es = population_add_series(arena, run, &METRIC_E2E)->values;
    double *inputs = population_add_series(arena, run, &METRIC_INPUT_TOKENS)->values;
    double *outputs = population_add_series(arena, run, &METRIC_OUTPUT_TOKENS)->values;
    double origin = NAN;
    for (size_t row = 0; row < run->row_count; row++) {
        const GuideRequest *request = &benchmark->requests.items[row];
        origin = isnan(origin) ? request->start : origin;
        arrivals[row] = (request->start - origin) * MS_PER_SECOND;
        ttfts[row] = (request->first_token - request->start) * MS_PER_SECOND;
        e2es[row] = (request->end - request->start) * MS_PER_SECOND;
        inputs[row] = request->input_tokens;
        outputs[row] = request->output_tokens;
    }
    population_derive_tpot(arena, run);
    if (benchmark->has_two_clocks) {
        double *firsts = population_add_series(arena, run, &METRIC_FIRST_OUTPUT)->values;
        for (size_t row = 0; row < run->row_count; row++) {
            const GuideRequest *request = &benchmark->requests.items[row];
            firsts[row] = ttfts[row];
            ttfts[row] = (request->first_visible - request->start) * MS_PER_SECOND;
        }
    }
}

static void check_successes(const GuideBenchmark *benchmark) {
    size_t found = 0;
    for (size_t row = 0; row < benchmark->requests.count; row++) {
        const GuideRequest *request = &benchmark->requests.items[row];
        if (request->outcome != OUTCOME_OK) {
            break;
        }
        stated_spot_check(benchmark->reader, json_get(request->node, "time_to_first_token_ms"),
                          (request->first_token - request->start) * MS_PER_SECOND,
                          "first token − start", &found);
        stated_spot_check(benchmark->reader, json_get(request->node, "request_latency"),
                          request->end - request->start, "end − start", &found);
    }
}

void guidellm_read_requests(GuideBenchmark *benchmark) {
    size_t outside = list_requests(benchmark, "requests/successful", OUTCOME_OK);
    outside += list_requests(benchmark, "requests/errored", OUTCOME_FAILED);
    outside += list_requests(benchmark, "requests/incomplete", OUTCOME_INCOMPLETE);
    if (outside > 0) {
        run_warn_warm_up(benchmark->reader, benchmark->run, outside);
    }
    if (benchmark->requests.count > 0) {
        add_rows(benchmark);
        add_series(benchmark);
        check_successes(benchmark);
    }
}
