/* What an AIPerf summary says of its set-up. Later versions arrange it in phases and datasets. */
#include "base/text.h"
#include "caveats/aiperf.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/readers/aiperf/parts.h"
#include "formats/settings/settings.h"

#include <math.h>

/* NULL unless exactly one phase was measured. */
static const Json *measured_phase(Reader *reader, Population *run, const Json *phases) {
    const Json *measured = NULL;
    for (size_t i = 0; i < json_count(phases); i++) {
        const Json *phase = json_at(phases, i);
        const char *kind = json_string(record_first(phase, "kind name"));
        if (text_equal(kind ? kind : json_key(phase), "warmup")) {
            continue;
        }
        if (measured) {
            reader_warn(reader, run, (Caveat){.type = &CAVEAT_AIPERF_PHASES_POOLED});
            return NULL;
        }
        measured = phase;
    }
    return measured;
}

static void read_load(Reader *reader, Population *run, const Json *config) {
    static const SheetSetting SETTINGS[] = {
        {"arrivals", "arrival_pattern request_rate_mode type",
         "concurrency concurrency_burst poisson", FACT_LOAD},
        {"cancelled_percent", "request_cancellation_rate cancellation/rate", "0", FACT_WORKLOAD},
    };
    const Json *phases = json_get(config, "phases");
    const Json *load = phases ? measured_phase(reader, run, phases) : json_get(config, "loadgen");
    identity_set_load(reader, run, "concurrency", json_number(sheet_scalar(load, "concurrency")));
    identity_set_load(reader, run, "request_rate",
                      json_number(sheet_scalar(load, "request_rate rate")));
    sheet_add_settings(reader, run, load, SETTINGS, COUNT_OF(SETTINGS));
}

static void read_workload(Reader *reader, Population *run, const Json *config) {
    static const SheetSetting SETTINGS[] = {
        {"input_deviation", "prompt/input_tokens/stddev prompts/isl/stddev", "0", FACT_WORKLOAD},
        {"output_deviation", "prompt/output_tokens/stddev prompts/osl/stddev", "0", FACT_WORKLOAD},
        {"prefix_length", "prompt/prefix_prompt/length prefix_prompts/length", "0", FACT_WORKLOAD},
        {"turns", "conversation/turn/mean turns/mean", "1", FACT_WORKLOAD},
        {"seed", "random_seed", "", FACT_INCIDENTAL},
    };
    const Json *datasets = json_get(config, "datasets");
    const Json *input = json_count(datasets) > 0 ? json_at(datasets, 0) : json_get(config, "input");
    const Json *name = sheet_scalar(input, "public_dataset file dataset path");
    const Json *inputs = sheet_scalar(input, "prompt/input_tokens/mean prompts/isl/mean "
                                             "prompts/isl/value prompts/isl");
    const Json *outputs = sheet_scalar(input, "prompt/output_tokens/mean prompts/osl/mean "
                                              "prompts/osl/value prompts/osl");
    sheet_add_workload(reader, run, name, inputs, outputs);
    sheet_add_settings(reader, run, input, SETTINGS, COUNT_OF(SETTINGS));
}

/* Several exporters may watch one GPU, so the GPUs are named and not counted. */
static void read_hardware(Reader *reader, Population *run, const Json *root) {
    const Json *endpoints = json_peek(root, "telemetry_data/endpoints");
    TextList names = {0};
    for (size_t i = 0; i < json_count(endpoints); i++) {
        const Json *gpus = json_peek(json_peek_at(endpoints, i), "gpus");
        for (size_t k = 0; k < json_count(gpus); k++) {
            const char *name = json_string(json_peek(json_peek_at(gpus, k), "gpu_name"));
            if (name) {
                text_list_add_once(reader->scratch, &names, name);
            }
        }
    }
    /* The keys below are host names, which no pointer should repeat. */
    identity_add(reader, run, FIELD_HARDWARE, FACT_SYSTEM,
                 text_list_join(reader->scratch, &names, " and "), endpoints);
}

static void warn_of_options(Reader *reader, Population *run, const Json *root) {
    if (json_boolean(json_get(root, "was_cancelled"))) {
        reader_warn(
            reader, run,
            (Caveat){.type = &CAVEAT_AIPERF_RUN_CANCELLED,
                     .pointer = json_pointer(reader->scratch, json_get(root, "was_cancelled"))});
    }
    if (json_boolean(json_get(root, "input_config/endpoint/per_chunk_usage"))) {
        reader_warn(reader, run,
                    (Caveat){.type = &CAVEAT_AIPERF_FIRST_CHUNK_TOKENS,
                             .metrics = "tpot decode_per_token"});
    }
}

void aiperf_read_setup(Reader *reader, Population *run, const Json *root) {
    static const SheetSetting SETTINGS[] = {
        {"endpoint_type", "input_config/endpoint/type", "", FACT_WORKLOAD},
        {"streaming", "input_config/endpoint/streaming", "true", FACT_WORKLOAD},
        {"harness_version", "aiperf_version", "", FACT_INCIDENTAL},
    };
    const Json *config = json_get(root, "input_config");
    sheet_add_models(reader, run, record_first(config, "endpoint/model_names models/items models"));
    identity_add_date(reader, run, json_get(root, "start_time"));
    read_hardware(reader, run, root);
    read_workload(reader, run, config);
    read_load(reader, run, config);
    sheet_add_settings(reader, run, root, SETTINGS, COUNT_OF(SETTINGS));
    warn_of_options(reader, run, root);
    settings_sweep(reader, run, config, (Sweeping){.is_options = true});
}
