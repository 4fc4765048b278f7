/* A block is the set-ups that share charts and tables: one alone, the levels of a sweep, or unlike
 * set-ups side by side. Each function here writes one kind of section for a block. */
#ifndef REPORT_RUNS_BLOCK_H
#define REPORT_RUNS_BLOCK_H

#include "analysis/runs.h"
#include "report/figure.h"
#include "report/table.h"

/* More series than this in one chart cannot be told apart. */
enum {
    MAX_OVERLAID = 6
};

typedef struct Block {
    Composer *composer;
    PoolList pools;
    const Sweep *sweep; /* NULL unless they are one */
    const char *title;  /* tells it from the report's other blocks; may be empty */
    bool spans_hardware;
} Block;

Block block_of(Composer *composer, const Bundle *bundle);

/* Whether the report shows all that there is of it: at full detail, and for an archive's studies.
 */
bool block_is_whole(const Block *block);

Span block_span(const Block *block, const Metric *metric, const char *stat);

bool block_has(const Block *block, const Metric *metric, const char *stat);
bool block_has_intervals(const Block *block, const Metric *metric, const char *stat);

Node *block_section(const Block *block, const char *id);

/* Begins a heading or finding: the title, if any, then `words`, capitalised if they come first. */
void block_begin_sentence(const Block *block, Node *parent, const char *words);

/* "concurrency 12", or the set-up's title. */
const char *block_member_name(const Block *block, const Pool *pool);

/* The first column of a table with a row for each set-up, and a row's cell in it. */
void block_name_column(const Block *block, Table *table);
void block_name_cell(const Block *block, Table *table, const Pool *pool);

/* "12 to 48 concurrent requests" */
void sweep_compose_range(const Block *block, Node *parent);

/* After a figure's name: `verb`, such as " goes", then " from 127 to 271 ms", with any peak
 * between. Where the ends read the same, it has a verb of its own. */
void trend_compose(const Block *block, Node *parent, const Metric *metric, const char *stat,
                   const char *verb);

/* A plot with the load along x. */
ChartSpec *sweep_new_chart(const Block *block, const Metric *metric);

/* A line through the levels, with each run as a dot where runs repeat. */
void sweep_plot_stat(const Block *block, ChartSpec *chart, const Metric *metric, const char *stat,
                     size_t tone);

/* Ends a caption with what the marks of such a chart mean, and what it leaves out. */
void sweep_explain_marks(const Block *block, Node *figure, bool has_intervals);

void requests_compose(Composer *composer, const Runs *runs);
void latency_compose(const Block *block, const Metric *metric);
void throughput_compose(const Block *block);
void scatters_compose(const Block *block);
void repeats_compose(const Block *block);
void leftovers_compose(const Block *block);
void contrast_compose(Composer *composer, const Contrast *contrast);
void contrast_write(Composer *composer, Node *finding, const Finding *record);

/* The table of one metric's statistics, a row for each set-up. */
void latency_add_table(const Block *block, Node *section, const Metric *metric);

/* The table of throughputs and lengths, if the block has any. */
void throughput_add_table(const Block *block, Node *section);

/* Overlaid cumulative distributions. NULL when there are no samples. */
Node *latency_add_distributions(const Block *block, Node *section, const Metric *metric);

/* "throughput stops growing at ...", or how it moves: without a capital or a full stop. */
void throughput_compose_trend(const Block *block, Node *parent);

/* "output throughput", with "a recorded estimate" where the archive calls it one. */
const char *throughput_name(Arena *arena, const Value *rate);

/* The words for an axis of load. */
const char *load_heading(const char *axis);

#endif
