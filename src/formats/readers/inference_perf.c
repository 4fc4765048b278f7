/* Kubernetes' inference-perf: a file of requests, and summaries of the run and of each stage. */
#include "caveats/inference_perf.h"
#include "formats/harness/run.h"
#include "formats/harness/settle.h"
#include "formats/readers/inference_perf/parts.h"

const Metric LIFECYCLE_METRICS[LIFECYCLE_COUNT] = {
    [LIFECYCLE_TTFT] = AUDITED_METRIC("own_ttft", "TTFT, over replies of two or more tokens"),
    [LIFECYCLE_LATENCY] = AUDITED_METRIC("own_latency", "E2E"),
    [LIFECYCLE_GAPS] = AUDITED_METRIC("own_gaps", "the gaps between token times"),
    [LIFECYCLE_TPOT] = AUDITED_METRIC("own_tpot", "each request’s mean gap"),
    [LIFECYCLE_NORMALIZED] = AUDITED_METRIC("own_normalized", "E2E / output tokens"),
    [LIFECYCLE_INPUT] = AUDITED_METRIC("own_input", "input length"),
    [LIFECYCLE_OUTPUT] = AUDITED_METRIC("own_output", "output length"),
    [LIFECYCLE_SERVER_TPOT] = AUDITED_METRIC("own_server_tpot", "each request’s mean gap"),
    [LIFECYCLE_SERVER_NORMALIZED] =
        AUDITED_METRIC("own_server_normalized", "E2E / the server’s tokens"),
    [LIFECYCLE_SERVER_OUTPUT] = AUDITED_METRIC("own_server_output", "the server’s output length"),
    [LIFECYCLE_SERVER_INPUT] = AUDITED_METRIC("own_server_input", "the server’s input length"),
    [LIFECYCLE_FAILED_LATENCY] = AUDITED_METRIC("own_failed_latency", "the failed requests’ time"),
    [LIFECYCLE_SPAN] = AUDITED_METRIC("own_span", "span"),
};

static Recognition recognise_summary(const Json *root) {
    bool has_parts = record_has_all(root, "load_summary successes failures");
    return (Recognition){has_parts && record_has_all(root, "successes/count successes/latency"),
                         has_parts ? "it holds no latencies that a client measured, as with the "
                                     "server’s figures from Prometheus"
                                   : NULL};
}

static bool is_request(const Json *record) {
    return record_has_all(record, "start_time end_time error") &&
           (json_has(record, "computed_metrics") || json_has(record, "info/input_tokens") ||
            json_has(record, "info/request_metrics"));
}

static Recognition recognise(const Input *input) {
    if (is_request(json_peek_at(records_list_at(input, 0), 0))) {
        return (Recognition){.matches = true};
    }
    return records_recognise(input, recognise_summary);
}

void inference_perf_warn_of_stages(Reader *reader, Population *run) {
    run->is_overview = true;
    reader_warn(reader, run, (Caveat){.type = &CAVEAT_INFERENCE_PERF_STAGES_POOLED});
}

static void read_file(Reader *reader) {
    const Input *input = reader->input;
    if (is_request(json_peek_at(records_list_at(input, 0), 0))) {
        for (size_t i = 0; records_list_at(input, i); i++) {
            inference_perf_read_records(reader, json_array(records_list_at(input, i)));
        }
    } else {
        for (size_t i = 0; i < records_count(input); i++) {
            inference_perf_read_summary(reader, records_at(input, i));
        }
    }
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "From sending a request to its first token.");
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_INFERENCE_PERF_NEVER_RECORDED});
}

const Format FORMAT_INFERENCE_PERF = {
    .about = {"inference-perf", "inference-perf",
              "Lifecycle metrics: per request, per stage and in sum"},
    .recognise = recognise,
    .read = read_file,
    .join = settle_stage_records};
