/* The Vidur simulator's request_metrics.csv, in seconds. */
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
    run_warn(reader, NULL, "tpot-recomputed", "TPOT is not Vidur's figure", METRIC_TPOT.key,
             "Vidur's own decode time per token divides by all output tokens. TPOT here divides by "
             "one fewer, as for every other format, and so is higher.");
    run_warn_unrecorded(reader, "Vidur's table names no model, hardware, scheduler or load.");
}

const Format FORMAT_VIDUR = {
    {"vidur", "Vidur", "The simulator's request_metrics.csv"}, recognise, read_requests};
