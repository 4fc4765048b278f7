/* vLLM's `vllm bench serve`, earlier `benchmark_serving.py`: one object a run. */
#include "caveats/vllm.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/grouping.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/serving.h"
#include "formats/settings/settings.h"

#include <math.h>
#include <string.h>

/* From this month on, a completion's E2E stops at its last chunk. */
#define EXACT_END_SINCE "202502"

static Recognition recognise_run(const Json *root) {
    if (record_has_all(root, "model_id num_prompts completed duration")) {
        return (Recognition){.matches = true};
    }
    bool resembles = json_has(root, "mean_ttft_ms") || record_has_all(root, "ttfts itls") ||
                     record_has_all(root, "model_id num_prompts");
    return (Recognition){
        .near_miss =
            resembles ? "it lacks one of model_id, num_prompts, completed and duration" : NULL};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_run);
}

static ServingDialect dialect_of(const Json *root) {
    const char *date = json_string(json_get(root, "date"));
    const char *backend = json_string(record_first(root, "backend endpoint_type"));
    bool is_old = date && strcmp(date, EXACT_END_SINCE) < 0;
    bool is_completion = backend && text_is_one_of(backend, "vllm openai");
    return (ServingDialect){.e2e_suffix = "_e2el_ms",
                            .has_trailing_line = is_old || !is_completion,
                            .repeats_first_gap = is_old};
}

static void read_ramp(Reader *reader, Population *run, const Json *root) {
    Arena *arena = reader->scratch;
    const Json *strategy = json_get(root, "ramp_up_strategy");
    if (!json_string(strategy)) {
        return;
    }
    const char *ramp =
        text_format(arena, "from %s to %s requests/s, %s",
                    number_setting(arena, json_number(json_get(root, "ramp_up_start_rps"))),
                    number_setting(arena, json_number(json_get(root, "ramp_up_end_rps"))),
                    json_string(strategy));
    identity_add(reader, run, FIELD_RAMP, FACT_LOAD, ramp, strategy);
    reader_warn(
        reader, run,
        (Caveat){.type = &CAVEAT_RAMP, .arguments = {ramp}, .metrics = "ttft tpot itl e2e"});
}

/* `--metadata` puts its pairs before the rate, and `vllm bench sweep` its overrides last. The
 * server's counters of drafts are saved only if it speculated. */
static void read_other_settings(Reader *reader, Population *run, const Json *root) {
    Sweeping sweeping = {.after = "num_prompts", .before = "request_rate"};
    if (json_has(root, "run_number")) {
        sweeping = (Sweeping){.after = "run_number"};
    } else if (!json_has(root, "request_rate")) {
        sweeping.after = NULL;
    }
    settings_sweep(reader, run, root, sweeping);
    Settings settings = settings_new(reader, run);
    settings.is_detail = true;
    const Json *acceptance = json_peek(root, "spec_decode_acceptance_rate");
    if (acceptance) {
        settings_add(&settings, "speculation", FACT_SYSTEM, "on",
                     json_pointer(reader->scratch, acceptance));
    }
}

static void read_identity(Reader *reader, Population *run, const Json *root) {
    static const Setting SETTINGS[] = {
        {"burstiness", "1 1.0", FACT_LOAD},           {"best_of", "1", FACT_WORKLOAD},
        {"use_beam_search", "false", FACT_WORKLOAD},  {"ramp_up_strategy", NULL, FACT_INCIDENTAL},
        {"ramp_up_start_rps", NULL, FACT_INCIDENTAL}, {"ramp_up_end_rps", NULL, FACT_INCIDENTAL},
        {"max_num_seqs", NULL, FACT_SYSTEM},          {"max_num_batched_tokens", NULL, FACT_SYSTEM},
    };
    const Json *model = json_get(root, "model_id");
    const Json *tokenizer = json_get(root, "tokenizer_id");
    reader_add_fact(reader, run, FIELD_MODEL, FACT_SYSTEM, model);
    if (!text_equal(json_text(tokenizer), json_text(model))) {
        reader_add_fact(reader, run, "tokenizer", FACT_SYSTEM, tokenizer);
    }
    identity_add_date(reader, run, json_get(root, "date"));
    identity_add_settings(reader, run, root, SETTINGS, COUNT_OF(SETTINGS));
    read_ramp(reader, run, root);
}

/* The limits are not saved, so all that is known is that goodput cannot exceed throughput. */
static void state_goodput(Reader *reader, Population *run, const Json *root) {
    const Json *goodput = record_first(root, "request_goodput request_goodput:");
    const Term *range = term_of(reader->arena, TERM_BETWEEN, term_exact(reader->arena, 0),
                                reader_term(reader, root, "request_throughput"));
    reader_add_reading(reader, run, &METRIC_STATED_GOODPUT, "value", goodput, 1);
    reader_claim(reader, goodput, range,
                 "at most the request throughput; its limits are not saved");
    if (goodput) {
        reader_warn(
            reader, run,
            (Caveat){.type = &CAVEAT_VLLM_GOODPUT_LIMITS, .metrics = METRIC_STATED_GOODPUT.key});
    }
}

static void read_runs(Reader *reader) {
    for (size_t i = 0; i < records_count(reader->input); i++) {
        const Json *root = records_at(reader->input, i);
        Population *run = serving_read(reader, root, dialect_of(root));
        read_identity(reader, run, root);
        state_goodput(reader, run, root);
        read_other_settings(reader, run, root);
    }
    model_define(reader->model, reader->source, &METRIC_TTFT,
                 "From sending a request to its first streamed chunk, even an empty one.");
    model_define(reader->model, reader->source, &METRIC_E2E,
                 "From sending a request to its last chunk: TTFT plus the gaps.");
    model_define(reader->model, reader->source, &METRIC_ITL,
                 "Every gap between streamed chunks, pooled over the successful requests.");
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_VLLM_NEVER_RECORDED});
}

const Format FORMAT_VLLM = {
    .about = {"vllm", "vLLM",
              "Results of vllm bench serve or benchmark_serving.py, detailed or not"},
    .recognise = recognise,
    .read = read_runs};
