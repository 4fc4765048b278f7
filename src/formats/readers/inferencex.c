/* InferenceX, earlier InferenceMAX: a flat object for each point, in seconds. */
#include "base/text.h"
#include "formats/harness/run.h"
#include "formats/recap/recap.h"

/* Its totals are the server's counters, which take in the warm-up. */
static const Phrasing LABELS[] = {
    {QUANTITY_OK, "numrequestssuccessful", 0},
    {QUANTITY_SENT, "numrequeststotal", 0},
    {QUANTITY_OUTPUT_LENGTH, "outputtokensactual", 0},
    {QUANTITY_TOTAL_PER_GPU, "tputpergpu", 0},
    {QUANTITY_NONE, "totalprompttokens totalgenerationtokens meanqps", 0},
    {0},
};

static const Naming SETTINGS[] = {
    {"image", "image"},
    {"specdecoding", "speculation"},
    {"disagg", "disaggregated"},
    {"dpattention", "dp_attention"},
    {"offloading kvoffloading", "offloading"},
    {"prefilltp", "prefill_tp_size"},
    {"prefillep", "prefill_ep_size"},
    {"prefillnumworkers", "prefill_workers"},
    {"prefilldpattention", "prefill_dp_attention"},
    {"decodetp", "decode_tp_size"},
    {"decodeep", "decode_ep_size"},
    {"decodenumworkers", "decode_workers"},
    {"decodedpattention", "decode_dp_attention"},
    {"numprefillgpu", "prefill_gpus"},
    {"numdecodegpu", "decode_gpus"},
    {0},
};

static Recognition recognise_point(const Json *point) {
    return (Recognition){.matches = record_has_all(point, "hw conc tput_per_gpu")};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_point);
}

/* With separate servers it divides output by the decoding GPUs alone, which is not our metric. */
static void settle_gpus(Recap *recap, const Json *point) {
    static const Metric METRIC_PER_DECODE_GPU = {
        .key = "output_throughput_per_decode_gpu",
        .title = "output throughput per decoding GPU",
        .unit = "tokens/s",
        .definition =
            "Output throughput divided by the GPUs that decode, without those that prefill.",
        .better = BETTER_HIGHER};
    Reader *reader = recap->reader;
    if (json_number(json_get(point, "num_decode_gpu")) > 0) {
        recap->metrics[QUANTITY_OUTPUT_PER_GPU] = &METRIC_PER_DECODE_GPU;
        return;
    }
    /* However many GPUs there were, both rates are divided by the same number. */
    const Term *gpus =
        term_of(reader->arena, TERM_RATIO, reader_term(reader, point, "total_tput_tps"),
                reader_term(reader, point, "tput_per_gpu"));
    reader_claim(
        reader, json_get(point, "output_tput_per_gpu"),
        term_of(reader->arena, TERM_RATIO, reader_term(reader, point, "output_tput_tps"), gpus),
        "output throughput / GPUs");
}

static void read_point(Reader *reader, const Json *point) {
    Dialect dialect = {.labels = LABELS, .settings = SETTINGS, .time_unit = key_unit_of_time("s")};
    Recap *recap = recap_new(reader, json_pointer(reader->scratch, point), dialect);
    recap_take_members(recap, point, "");
    recap->settings.asked.dataset = json_string(json_get(point, "scenario_type"));
    /* Points that AIPerf measured give its average for each request under both names. */
    if (recap_figure(recap, QUANTITY_ITL, "mean").value ==
        recap_figure(recap, QUANTITY_TPOT, "mean").value) {
        recap->metrics[QUANTITY_ITL] = NULL;
    }
    settle_gpus(recap, point);
    recap_finish(recap);
}

static void read_points(Reader *reader) {
    for (size_t i = 0; i < records_count(reader->input); i++) {
        read_point(reader, records_at(reader->input, i));
    }
}

const Format FORMAT_INFERENCEX = {
    .about = {"inferencex", "InferenceX", "The aggregated points of InferenceX or InferenceMAX"},
    .recognise = recognise,
    .read = read_points};
