/* EvalScope's `perf`: a summary, and then a table of percentiles. */
#include "base/text.h"
#include "caveats/console.h"
#include "formats/console/block.h"
#include "formats/harness/run.h"

#include <math.h>
#include <string.h>

enum {
    MOST_LINES_BETWEEN = 12 /* its two tables */
};

static const Phrasing LABELS[] = {
    {QUANTITY_DURATION, "timetakenfortests", 0},
    {QUANTITY_OUTPUT_RATE, "throughputaveragetokenspers", 0},
    {QUANTITY_REQUEST_RATE, "averageqps", 0},
    {0},
};

/* What those versions call TPOT in their percentiles is the gap between chunks. */
static const Phrasing OLD_PERCENTILES[] = {{QUANTITY_ITL, "tpot", 0}, {0}};

static const Dialect DIALECT = {.labels = LABELS, .bare_stat = "mean"};

/* "Total / Success / Failed" has three counts in one cell. */
static void take_entry(Recap *recap, Entry entry) {
    static const char *const COUNTS[] = {"total requests", "successful", "failed"};
    if (!entry.text || !label_is(entry.label, "totalpersuccessperfailed")) {
        recap_take(recap, &entry);
        return;
    }
    const char *at = entry.text;
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        size_t size = strcspn(at, " /");
        entry.label = COUNTS[i];
        entry.text = text_copy_size(recap->reader->scratch, at, size);
        recap_take(recap, &entry);
        at += size + strspn(at + size, " /");
    }
}

static void take_percentiles(Recap *recap, Grid grid) {
    grid.mark = MARK_POINT;
    grid = grid_lists_statistics(&grid) ? grid : grid_turned(grid);
    recap->dialect.labels = OLD_PERCENTILES;
    for (size_t column = 0; column < grid.column_count; column++) {
        if (strstr(grid_name(&grid, column), "ITL")) {
            recap->dialect.labels = NULL;
        }
    }
    grid_take_statistics(&grid, recap);
}

static void warn_of_old_tpot(Recap *recap) {
    Figure tpot = recap_figure(recap, QUANTITY_TPOT, "mean");
    double rate = recap_figure(recap, QUANTITY_OUTPUT_RATE, "value").value;
    const Label *load = labels_find(recap->run->labels, "concurrency");
    if (load && load->number > 1 && fabs(tpot.value - MS_PER_SECOND / rate) <= tpot.rounding) {
        reader_warn(recap->reader, recap->run,
                    (Caveat){.type = &CAVEAT_EVALSCOPE_OLD_TPOT,
                             .pointer = tpot.pointer,
                             .metrics = "tpot"});
    }
}

/* ---- Printed ---- */

static const Drawn *percentiles_of(const Block *block) {
    size_t end = block->table->end + MOST_LINES_BETWEEN;
    for (size_t i = block->table->end; i < end && i < block->text->lines.count; i++) {
        const Drawn *table = drawn_at(block->arena, block->text, i);
        if (table) {
            bool is_it = drawn_has_row(table, "50%") || drawn_column(table, "50%") != CSV_NO_COLUMN;
            return is_it ? table : NULL;
        }
        if (text_starts_with(transcript_line(block->text, i), "```")) {
            break;
        }
    }
    return NULL;
}

static size_t find_end(const Block *block) {
    const Drawn *table = block->table;
    if (!table || table->rows.items[0].cells.count != 2 ||
        !(drawn_has_row(table, "Time taken for tests") || drawn_has_row(table, "Test Duration"))) {
        return 0;
    }
    const Drawn *percentiles = percentiles_of(block);
    return percentiles ? percentiles->end : table->end;
}

static void read_block(Block *block) {
    Recap *recap = block_begin(block, block->table->rows.items[0].line, DIALECT);
    Grid summary = grid_turned(drawn_grid(block->arena, block->table));
    summary.mark = MARK_POINT;
    for (size_t column = 0; column < summary.column_count; column++) {
        take_entry(recap, grid_entry(&summary, 1, column));
    }
    const Drawn *percentiles = percentiles_of(block);
    if (percentiles) {
        take_percentiles(recap, drawn_grid(block->arena, percentiles));
    }
    warn_of_old_tpot(recap);
    block_finish(block, recap);
}

const Tool TOOL_EVALSCOPE = {"EvalScope", "evalscope perf", find_end, read_block};

/* ---- Saved: benchmark_summary.json and benchmark_percentile.json ---- */

static bool is_percentiles(const Json *root) {
    const Json *first = json_peek_at(root, 0);
    return json_type(root) == JSON_ARRAY && record_first(first, "Percentiles Percentile") &&
           json_has(first, "Latency (s)");
}

static Recognition recognise(const Input *input) {
    const Json *root = input_document_count(input) == 1 ? input_root(input) : NULL;
    return (Recognition){.matches = json_has(root, "Time taken for tests (s)") ||
                                    json_has(root, "Test Duration (s)") || is_percentiles(root)};
}

static void read_file(Reader *reader) {
    const Json *root = input_root(reader->input);
    Recap *recap = recap_new(reader, "", DIALECT);
    if (is_percentiles(root)) {
        take_percentiles(recap, grid_of_objects(reader->scratch, root));
    } else {
        recap_take_members(recap, root, "");
        warn_of_old_tpot(recap);
    }
    recap_finish(recap);
}

/* The percentiles have no counts, and the summary beside them no percentiles. */
static void join_files(Model *model) {
    Arena *scratch = arena_child(model->arena);
    Map by_folder = {0};
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        const Source *source = run->source;
        if (!text_equal(source->format->id, "evalscope")) {
            continue;
        }
        const char *name = text_base_name(source->name);
        const char *kind =
            strstr(name, "summary") ? strstr(name, "summary") : strstr(name, "percentile");
        const char *key = text_format(scratch, "%d %.*s", source->role,
                                      (int)((kind ? kind : name) - source->name), source->name);
        Population *other = map_get(&by_folder, key);
        if (!other || isnan(other->counts.ok) == isnan(run->counts.ok)) {
            map_put(scratch, &by_folder, key, run);
            continue;
        }
        Population *summary = isnan(run->counts.ok) ? other : run;
        Population *percentiles = isnan(run->counts.ok) ? run : other;
        if (!percentiles->records && !summary->summary) {
            percentiles->records = summary;
            summary->summary = percentiles;
        }
    }
    arena_release(scratch);
}

const Format FORMAT_EVALSCOPE = {
    .about = {"evalscope", "EvalScope",
              "The summary and the percentiles that evalscope perf saves"},
    .recognise = recognise,
    .read = read_file,
    .join = join_files};
