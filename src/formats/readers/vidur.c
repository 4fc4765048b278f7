/* The Vidur simulator's request_metrics.csv, in seconds. */
#include "caveats/vidur.h"
#include "formats/harness/run.h"
#include "formats/harness/simulated.h"

static Recognition recognise(const Input *input) {
    const CsvTable *table = csv_table_at(input->csv, 0);
    return (Recognition){.matches =
                             table_has_all(table, "request_e2e_time request_scheduling_delay")};
}

static void read_requests(Reader *reader) {
    simulated_read(reader, (SimulatedDialect){.ttft = "prefill_e2e_time",
                                              .waiting = "request_scheduling_delay",
                                              .scale = MS_PER_SECOND});
    simulated_describe(reader);
    reader_warn(reader, NULL,
                (Caveat){.type = &CAVEAT_VIDUR_TPOT_RECOMPUTED, .metrics = METRIC_TPOT.key});
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_VIDUR_NEVER_RECORDED});
}

const Format FORMAT_VIDUR = {.about = {"vidur", "Vidur", "The simulator's request_metrics.csv"},
                             .recognise = recognise,
                             .read = read_requests};
