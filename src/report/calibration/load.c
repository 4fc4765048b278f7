/* What the server was doing: its decode batches and its prefix cache. */
#include "report/calibration/topics.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"

enum {
    MAX_SIZES_IN_ROWS = 8
};

/* Below this share of steps with several requests, a server mostly decodes one at a time. */
static const double LIGHT_LOAD_PERCENT = 50;

static const ReplayFigure BATCH_FIGURES[] = {
    {"Decode steps", REPLAY_VALUE(batches.steps)},
    {"Mixed steps, left out", REPLAY_VALUE(batches.mixed)},
    {"Largest batch", REPLAY_VALUE(batches.largest)},
    {"Steps with several requests", REPLAY_VALUE(batches.shared)},
};

static const ReplayFigure CACHE_FIGURES[] = {
    {"Hit ratio", REPLAY_VALUE(cache.ratio)},
    {"Tokens hit", REPLAY_VALUE(cache.hit_tokens)},
    {"Tokens looked up", REPLAY_VALUE(cache.query_tokens)},
    {"Blocks hit", REPLAY_VALUE(cache.hit_blocks)},
    {"Blocks looked up", REPLAY_VALUE(cache.query_blocks)},
    {"Block size", REPLAY_VALUE(cache.block_size)},
    {"Requests with a hit", REPLAY_VALUE(cache.requests_hit)},
};

/* The batch sizes of all replays, rising, each once. */
static NumberList batch_sizes(const Story *story) {
    Arena *arena = story->composer->arena;
    NumberList all = {0};
    for (size_t i = 0; i < story->calibration->replays.count; i++) {
        const Batches *batches = &story->calibration->replays.items[i].batches;
        for (size_t k = 0; k < batches->bins.count; k++) {
            LIST_PUSH(arena, &all, batches->bins.items[k].size);
        }
    }
    sort_numbers(arena, all.items, all.count);
    NumberList sizes = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (i == 0 || all.items[i] != all.items[i - 1]) {
            LIST_PUSH(arena, &sizes, all.items[i]);
        }
    }
    return sizes;
}

static void add_batch_series(const Story *story, ChartSpec *chart, size_t replay,
                             const NumberList *sizes) {
    const Replay *shown = &story->calibration->replays.items[replay];
    size_t trial_tone = replay == 0 ? TONE_REAL : TONE_SIM + replay;
    ChartSeries *series = chart_add_series(story->composer->arena, chart, shown->title,
                                           chart->kind == CHART_ROWS ? MARK_BAR : MARK_LINE,
                                           shown == story->sim ? TONE_SIM : trial_tone);
    size_t row = 0;
    for (size_t i = 0; i < shown->batches.bins.count; i++) {
        const BatchBin *bin = &shown->batches.bins.items[i];
        while (row < sizes->count && sizes->items[row] != bin->size) {
            row++;
        }
        if (chart->kind == CHART_ROWS) {
            story_labelled(story, series, row, bin->share);
        } else {
            figure_plot_value(story->composer, series, bin->size, bin->share);
        }
    }
}

static void add_batch_chart(const Story *story, Node *section) {
    Arena *arena = story->composer->arena;
    NumberList sizes = batch_sizes(story);
    bool fits_rows = sizes.count <= MAX_SIZES_IN_ROWS;
    ChartSpec *chart = figure_new_chart(story->composer, fits_rows ? CHART_ROWS : CHART_PLOT);
    ChartAxis shares = {.title = "Share of decode steps (%)", .from_zero = true};
    chart->x = fits_rows ? shares : (ChartAxis){.title = "Requests in the batch", .is_whole = true};
    chart->y = fits_rows ? (ChartAxis){0} : shares;
    for (size_t i = 0; fits_rows && i < sizes.count; i++) {
        LIST_PUSH(arena, &chart->rows,
                  text_format(arena, "Batch of %s", number_fixed(arena, sizes.items[i], 0)));
    }
    for (size_t i = 0; i < story->calibration->replays.count; i++) {
        if (story->calibration->replays.items[i].batches.steps) {
            add_batch_series(story, chart, i, &sizes);
        }
    }
    figure_add(story->composer, section, "batches-chart", chart, "Decode steps by batch size.");
}

static void say_batch_limit(const Story *story, Node *parent) {
    Span shared = story_span_of_all(story, REPLAY_VALUE(batches.shared));
    bool is_light = value_number(shared.greatest) < LIGHT_LOAD_PERCENT;
    prose(story->composer, parent,
          "No decode batch is larger than {bare}, so the replays say nothing about {text}",
          story_span_of_all(story, REPLAY_VALUE(batches.largest)).greatest,
          is_light ? "saturation" : "larger ones");
}

void story_say_batches(const Story *story, Node *finding) {
    say_batch_limit(story, finding);
    prose(story->composer, finding, ".");
}

bool story_batches(const Story *story) {
    if (!story_span_of_all(story, REPLAY_VALUE(batches.steps)).least) {
        return false;
    }
    Node *section = story_section(story, "decode-batches");
    say_batch_limit(story, section->first);
    add_batch_chart(story, section);
    story_replay_table(story, section, "batches-table", "The decode steps of each replay.",
                       BATCH_FIGURES, COUNT_OF(BATCH_FIGURES));
    return true;
}

static void say_cache_counts(const Story *story, Node *section) {
    Composer *composer = story->composer;
    const CacheUse *sim = &story->sim->cache;
    Span real = story_span_of_trials(story, REPLAY_VALUE(cache.hit_tokens));
    if (!real.least || !sim->hit_tokens) {
        return;
    }
    Node *paragraph = compose_paragraph(composer, section);
    if (real.least->number == sim->hit_tokens->number &&
        real.greatest->number == real.least->number) {
        prose(composer, paragraph, "Both sides hit the same {value}.", sim->hit_tokens);
    } else {
        prose(composer, paragraph, "The real server hit {range}, and the simulator {value}.",
              real.least, real.greatest, sim->hit_tokens);
    }
    if (sim->query_blocks && !story->calibration->replays.items[0].cache.query_blocks) {
        prose(composer, paragraph,
              " The server’s ratio is counted in tokens, and the simulator’s in blocks");
        prose(composer, paragraph, sim->block_size ? " of {value}." : ".", sim->block_size);
    }
}

bool story_cache(const Story *story) {
    if (!story_span_of_all(story, REPLAY_VALUE(cache.ratio)).least) {
        return false;
    }
    Node *section = story_section(story, "prefix-cache");
    prose(story->composer, section->first,
          "The prefix-cache hit ratio is {precise} on the server and {precise} in the simulator",
          story->calibration->real_hit_ratio, story->sim->cache.ratio);
    say_cache_counts(story, section);
    ChartSpec *chart = story_replay_chart(story, REPLAY_VALUE(cache.ratio), MARK_BAR);
    chart->x = (ChartAxis){.title = "Hit ratio (%)", .from_zero = true};
    figure_add(story->composer, section, "cache-chart", chart, "The hit ratio of each replay.");
    story_replay_table(story, section, "cache-table",
                       "Hits and look-ups, as each replay counts them.", CACHE_FIGURES,
                       COUNT_OF(CACHE_FIGURES));
    return true;
}
