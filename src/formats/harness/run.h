/* What the readers of benchmark harnesses all do with a run. */
#ifndef FORMATS_HARNESS_RUN_H
#define FORMATS_HARNESS_RUN_H

#include "formats/reader.h"

#define NS_PER_MS 1e6

/* The metrics that depend on a run's time base, for a caveat. */
#define RUN_RATES "duration request_throughput output_throughput total_throughput stated_goodput"

/* Initialises a metric that names samples for the audit alone. */
#define AUDITED_METRIC(name, words)                                                                \
    { .key = (name), .title = (words), .unit = "" }

/* Metrics that several harnesses state, beside the shared ones. */
extern const Metric METRIC_TOTAL_THROUGHPUT;
extern const Metric METRIC_INPUT_THROUGHPUT;
extern const Metric METRIC_STATED_GOODPUT;
extern const Metric METRIC_E2E_PER_TOKEN;
extern const Metric METRIC_TTFT_WITH_EMPTY;

/* The file's records: the items of a root array, or else its documents. These mark nothing. */
size_t records_count(const Input *input);
const Json *records_peek(const Input *input, size_t index);

/* The same, for reading: it fails unless the record is an object. */
const Json *records_at(const Input *input, size_t index);

/* For a harness that writes an array a run: each document of a file of arrays, or else all the
 * documents as one list. NULL past the last. */
const Json *records_list_at(const Input *input, size_t index);

/* Whether every space-separated path is written, even with null. */
bool record_has_all(const Json *record, const char *paths);

/* The same for a table's columns. False for NULL. */
bool table_has_all(const CsvTable *table, const char *names);

/* Matches if every record does, and says otherwise which one does not. */
Recognition records_recognise(const Input *input, Recognition (*recognise_one)(const Json *record));

/* The first of several space-separated paths that is present. */
const Json *record_first(const Json *record, const char *paths);

/* ---- Rows ---- */

/* Gives the run rows that stand at `list`'s indices; NULL for the file's records. */
void run_add_rows(Reader *reader, Population *run, const Json *list, size_t count);

/* Marks a row, with the gist of an error text as its reason: never a prompt or a key. */
void run_set_error(Reader *reader, Population *run, size_t row, Outcome outcome, const char *error);

/* An aligned series that is audited and not reported. */
Series *run_add_audited(Reader *reader, Population *run, const Metric *metric);

/* The samples as the harness itself takes them, for the audit alone. Both arrays are copied, less
 * the values that are not finite. `weights` may be NULL. */
Series *run_add_own(Reader *reader, Population *run, const Metric *metric, const double *values,
                    const double *weights, size_t count);

/* An unordered copy of an aligned series over all successes, empty replies too, as harnesses
 * average them. NULL when `aligned` is. */
Series *run_add_with_empty(Reader *reader, Population *run, const Metric *metric,
                           const Series *aligned);

/* Whether a successful request has a value in the series, which may be NULL. */
bool run_has_samples(const Population *run, const Series *series);

/* A total that only the records give, for a summary's claims to find with run_total. */
void run_add_total(Reader *reader, Population *run, const Metric *metric, double value);
const Term *run_total(Reader *reader, const Population *run, const Metric *metric);

/* Says that the rows are only some of the run's requests. Call it once its series are made. */
void run_mark_partial(Model *model, Population *run, const char *pointer, double listed,
                      double stated);

/* Claims that the two counts are those of the rows. */
void run_claim_counts(Reader *reader, const Population *run, const Json *ok, const Json *failed);

/* Sets the time base of the throughputs, from a figure in units of `scale` ms. */
void run_set_duration(Reader *reader, Population *run, const Json *node, double scale);

/* A throughput: its reading, and the claim that it is `amount` over `seconds`. */
void run_state_rate(Reader *reader, Population *run, const Metric *metric, const Json *node,
                    const Term *amount, const Term *seconds, const char *rule);

/* ---- Caveats ---- */

/* For a run whose TTFT waits for visible text while its token counts include reasoning. */
void run_warn_hidden_reasoning(Reader *reader, Population *run);

/* For a file that lists requests which its harness does not count. */
void run_warn_warm_up(Reader *reader, Population *run, size_t count);

/* Adds one reason for run_warn_failures. */
void failure_reasons_add(Arena *arena, TextList *reasons, double count, const char *error);

/* For a summary, which has no rows to carry them. Each reason reads "11 × timeout". */
void run_warn_failures(Reader *reader, Population *run, const Json *node, const TextList *reasons);

/* Why a request failed: the class of an error that is withheld, or else the one short line that
 * says what went wrong. NULL for a blank text. */
const char *error_gist(Arena *arena, const char *error);

#endif
