/* NVIDIA AIPerf: a file of records, and a summary that is saved as both JSON and CSV. */
#include "caveats/aiperf.h"
#include "base/number.h"
#include "formats/harness/run.h"
#include "formats/readers/aiperf/parts.h"

#include <math.h>

const AiperfMeasure AIPERF_MEASURES[AIPERF_MEASURE_COUNT] = {
    [AIPERF_FIRST_TOKEN] = {"time_to_first_token ttft",
                            AUDITED_METRIC("own_ttft", "time to first token"), true},
    [AIPERF_FIRST_VISIBLE] = {"time_to_first_output_token",
                              AUDITED_METRIC("own_ttfo", "time to first output token"), true},
    [AIPERF_LATENCY] = {"request_latency", AUDITED_METRIC("own_latency", "request latency"), true},
    [AIPERF_INTER_TOKEN] = {"inter_token_latency",
                            AUDITED_METRIC("own_itl", "each request’s inter-token latency"), true},
    [AIPERF_INPUT] = {"input_sequence_length", AUDITED_METRIC("own_isl", "input length"), false},
    [AIPERF_OUTPUT] = {"output_sequence_length", AUDITED_METRIC("own_osl", "output length"), false},
    [AIPERF_VISIBLE_TOKENS] = {"output_token_count",
                               AUDITED_METRIC("own_visible", "visible tokens"), false},
    [AIPERF_REASONING_TOKENS] = {"reasoning_token_count",
                                 AUDITED_METRIC("own_reasoning", "reasoning tokens"), false},
    [AIPERF_SECOND_TOKEN] = {"time_to_second_token ttst",
                             AUDITED_METRIC("own_ttst", "time to second token"), true},
    [AIPERF_USER_RATE] = {"output_token_throughput_per_user",
                          AUDITED_METRIC("own_user_rate", "output throughput per user"), false},
    [AIPERF_PREFILL_RATE] = {"prefill_throughput_per_user prefill_throughput",
                             AUDITED_METRIC("own_prefill_rate", "prefill throughput"), false},
    [AIPERF_USAGE_INPUT] = {"usage_prompt_tokens",
                            AUDITED_METRIC("own_usage_input", "the server’s prompt tokens"), false},
    [AIPERF_USAGE_OUTPUT] = {"usage_completion_tokens",
                             AUDITED_METRIC("own_usage_output", "the server’s completion tokens"),
                             false},
};

const Metric METRIC_AIPERF_SPAN = AUDITED_METRIC("own_span", "span");

static bool is_record(const Json *record) {
    return json_has(record, "metrics") &&
           (json_has(record, "metadata/benchmark_phase") ||
            json_has(record, "metadata/credit_phase") ||
            record_has_all(record, "metadata/request_start_ns metadata/worker_id"));
}

static Recognition recognise_record(const Json *record) {
    bool is_raw = record_has_all(record, "metadata/benchmark_phase responses");
    return (Recognition){is_record(record), is_raw
                                                ? "it holds raw responses, and the metrics are in "
                                                  "profile_export.jsonl"
                                                : NULL};
}

static Recognition recognise_summary(const Json *root) {
    const Json *metrics = json_has(root, "records") ? json_peek(root, "records") : root;
    bool is_signed = json_has(root, "aiperf_version") || json_has(root, "error_summary") ||
                     json_has(metrics, "benchmark_duration/avg");
    bool has_figures =
        json_has(metrics, "request_latency/avg") || json_has(metrics, "error_request_count/avg");
    bool is_kin = json_has(root, "aiperf_version") && !has_figures;
    return (Recognition){is_signed && has_figures,
                         is_kin ? "it is not the summary of one run" : NULL};
}

static Recognition recognise(const Input *input) {
    if (input->csv) {
        /* GenAI-Perf's sheet has no deviations. */
        return (Recognition){.matches = sheet_is_csv(input->csv) &&
                                        csv_column_find(csv_table_at(input->csv, 0), "std") !=
                                            CSV_NO_COLUMN};
    }
    bool has_records = json_has(records_peek(input, 0), "metadata/benchmark_phase") ||
                       is_record(records_peek(input, 0));
    return records_recognise(input, has_records ? recognise_record : recognise_summary);
}

void aiperf_explain(Reader *reader, Population *run, bool has_two_clocks, bool has_reasoning) {
    const char *first_token = "From sending a request to its first chunk with content, reasoning "
                              "included.";
    model_define(reader->model, reader->source, &METRIC_E2E,
                 "From sending a request to its last chunk with content.");
    model_define(reader->model, reader->source, &METRIC_ITL,
                 "Every gap between streamed chunks, pooled over the successful requests.");
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 has_two_clocks ? "From sending a request to its first visible text: AIPerf’s time "
                                  "to first output token."
                                : first_token);
    if (has_two_clocks) {
        model_define(reader->model, reader->source, &METRIC_FIRST_OUTPUT, first_token);
        run_warn_hidden_reasoning(reader, run);
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_AIPERF_RENAMED_CLOCKS,
                             .metrics = "ttft first_output decode_per_token itl"});
        return;
    }
    reader_warn(reader, run,
                (Caveat){.type = &CAVEAT_AIPERF_RENAMED_METRIC, .metrics = "tpot itl"});
    if (has_reasoning) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_AIPERF_TTFT_STOPS_AT_REASONING,
                             .metrics = "ttft output_tokens output_throughput"});
    }
}

void aiperf_count_cancelled(Reader *reader, Population *run, double count) {
    run->counts.incomplete = count > 0 ? count : NAN;
    if (count > 0) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_AIPERF_CANCELLED,
                             .arguments = {number_fixed(reader->scratch, count, 0)}});
    }
}

static void read_file(Reader *reader) {
    if (reader->input->csv) {
        aiperf_read_summary(reader, NULL);
    } else if (is_record(records_peek(reader->input, 0))) {
        aiperf_read_records(reader);
    } else {
        for (size_t i = 0; i < records_count(reader->input); i++) {
            aiperf_read_summary(reader, records_at(reader->input, i));
        }
    }
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_AIPERF_NEVER_RECORDED});
}

const Format FORMAT_AIPERF = {
    .about = {"aiperf", "AIPerf", "Records in profile_export.jsonl, and summaries as JSON or CSV"},
    .recognise = recognise,
    .read = read_file};
