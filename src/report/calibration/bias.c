/* The simulator's bias: by metric and statistic, and for TPOT by the length of the reply. */
#include "report/calibration/topics.h"

#include "base/number.h"
#include "base/text.h"
#include "report/quantity.h"

#include <math.h>

enum {
    TRIALS_FOR_A_SPREAD = 5
};

/* Two least output lengths between which the bias of mean TPOT moves. */
typedef struct Shift {
    const Bias *from; /* NULL when no length has that bias */
    const Bias *to;   /* NULL when only one has */
    bool turns_sign;
} Shift;

static double mean_bias(const Bias *bias) {
    return value_number(bias->bias[BIAS_MEAN]);
}

/* From the shortest to the first length with the other sign, or else to the longest. */
static Shift shift_of(const Calibration *calibration) {
    Shift shift = {0};
    for (size_t i = 0; i < calibration->lengths.count && !shift.turns_sign; i++) {
        const Bias *bias = &calibration->lengths.items[i];
        if (isnan(mean_bias(bias))) {
            continue;
        }
        if (!shift.from) {
            shift.from = bias;
        } else {
            shift.to = bias;
            shift.turns_sign = mean_bias(bias) * mean_bias(shift.from) < 0;
        }
    }
    return shift;
}

/* The short requests that the longer least length leaves out; 0 when that is not known. */
static size_t requests_left_out(Shift shift) {
    double count = value_number(shift.from->requests) - value_number(shift.to->requests);
    return count >= 1 && count < INT32_MAX ? (size_t)count : 0;
}

static Span span_of_biases(const Bias *bias) {
    Span span = {0};
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        span_add(&span, bias->bias[stat]);
    }
    return span;
}

static void say_span(const Story *story, Node *parent, Latency latency, Span span) {
    Composer *composer = story->composer;
    const char *title = replay_latency_metric(latency)->title;
    bool is_low = span.greatest->number < 0;
    const Value *nearest = is_low ? span.greatest : span.least;
    const Value *farthest = is_low ? span.least : span.greatest;
    if (span.least->number == 0 && span.greatest->number == 0) {
        prose(composer, parent, "{text} is simulated without bias", title);
    } else if (!is_low && span.least->number <= 0) {
        prose(composer, parent, "{text} bias is {range}", title, span.least, span.greatest);
    } else if (text_equal(value_text(composer->arena, nearest, PROSE_DIGITS),
                          value_text(composer->arena, farthest, PROSE_DIGITS))) {
        prose(composer, parent, "{text} is simulated {size} {text}", title, farthest,
              is_low ? "low" : "high");
    } else {
        prose(composer, parent, "{text} is simulated {size} to {size} {text}", title, nearest,
              farthest, is_low ? "low" : "high");
    }
}

/* The mean leads, because a weak percentile of a few short replies can be far off by itself. */
void story_say_tpot(const Story *story, Node *finding) {

    Composer *composer = story->composer;
    Shift shift = shift_of(story->calibration);
    const Value *overall = story->calibration->latencies[LATENCY_TPOT].bias[BIAS_MEAN];
    if (!shift.to) {
        if (overall) {
            prose(composer, finding, "Mean TPOT bias is {value}.", overall);
        }
        return;
    }
    prose(composer, finding,
          "Mean TPOT bias is {value} over requests of {number} or more output tokens and {value} "
          "over {number} or more",
          shift.from->bias[BIAS_MEAN], shift.from->min_output_tokens, shift.to->bias[BIAS_MEAN],
          shift.to->min_output_tokens);
    size_t left_out = requests_left_out(shift);
    if (shift.turns_sign && left_out == 1) {
        prose(composer, finding, ": one short request turns the sign");
    } else if (shift.turns_sign && left_out > 1) {
        prose(composer, finding, ": {count} shorter requests turn the sign", left_out);
    }
    prose(composer, finding, ".");
}

void story_say_bias(const Story *story, Node *finding) {
    const Latency latencies[] = {LATENCY_TTFT, LATENCY_E2E};
    const char *joint = "Over the mean and the percentiles, ";
    for (size_t i = 0; i < COUNT_OF(latencies); i++) {
        Span span = span_of_biases(&story->calibration->latencies[latencies[i]]);
        if (span.least) {
            prose(story->composer, finding, "{text}", joint);
            say_span(story, finding, latencies[i], span);
            joint = ", and ";
        }
    }
    prose(story->composer, finding, ".");
}

static ChartSpec *new_bias_chart(const Story *story) {
    ChartSpec *chart = figure_new_chart(story->composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = "Bias (%): below 0 the simulator is faster", .from_zero = true};
    return chart;
}

static void add_bias_chart(const Story *story, Node *section) {
    Arena *arena = story->composer->arena;
    ChartSpec *chart = new_bias_chart(story);
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Bias *bias = &story->calibration->latencies[latency];
        if (!span_of_biases(bias).least) {
            continue;
        }
        ChartSeries *series =
            chart_add_series(arena, chart, NULL, MARK_BAR, TONE_LATENCY + latency);
        for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
            story_labelled(story, series, chart->rows.count, bias->bias[stat]);
            LIST_PUSH(arena, &chart->rows, story_statistic(story, latency, stat));
        }
    }
    figure_add(story->composer, section, "bias-chart", chart,
               "Signed bias by metric and statistic.");
}

static void add_bias_table(const Story *story, Node *section) {
    bool has_spread = story->calibration->trial_count > 1;
    Table *table = table_begin(story->composer, section, "bias-table",
                               "Each bias is against the mean of that statistic over the real "
                               "trials, not against the trials pooled.");
    table_column(table, "Statistic");
    table_column(table, "Real");
    table_column(table, "Simulated");
    table_column(table, "Bias");
    if (has_spread) {
        table_column(table, "Spread between trials");
    }
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Bias *bias = &story->calibration->latencies[latency];
        for (BiasStat stat = 0; stat < BIAS_STAT_COUNT && bias_is_recorded(bias); stat++) {
            table_text(table, story_statistic(story, latency, stat));
            table_value(table, bias->real[stat]);
            table_value(table, bias->sim[stat]);
            table_value(table, bias->bias[stat]);
            if (has_spread) {
                table_value(table, bias->spread[stat]);
            }
        }
    }
    table_end(table);
}

static void say_spread(const Story *story, Node *section) {
    Span spreads = {0};
    size_t compared = 0;
    size_t beyond = 0;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        const Bias *bias = &story->calibration->latencies[latency];
        for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
            span_add(&spreads, bias->spread[stat]);
            compared += bias->spread[stat] && bias->bias[stat];
            beyond += fabs(value_number(bias->bias[stat])) > value_number(bias->spread[stat]);
        }
    }
    Node *paragraph = compose_paragraph(story->composer, section);
    if (compared == 0) {
        prose(story->composer, paragraph,
              "Without two real trials, the spread between trials is unknown, so a bias cannot be "
              "told from drift.");
        return;
    }
    prose(story->composer, paragraph,
          "The real trials differ from each other by at most {value}. The bias is larger than "
          "their spread for {count} of {counted}.",
          spreads.greatest, beyond, compared, "statistic");
    if (story->calibration->trial_count < TRIALS_FOR_A_SPREAD) {
        prose(story->composer, paragraph, " So few trials may well understate that spread.");
    }
}

static void say_median_biases(const Story *story, Node *heading) {
    const Value *medians[LATENCY_COUNT];
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        medians[latency] = story->calibration->latencies[latency].bias[BIAS_P50];
    }
    if (!story_say_latencies(story, heading, "At the median, the bias is ", medians)) {
        prose(story->composer, heading, "The bias of the medians is not recorded");
    }
}

static void compose_by_statistic(const Story *story) {
    bool has_bias = false;
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        has_bias |= span_of_biases(&story->calibration->latencies[latency]).least != NULL;
    }
    if (!has_bias) {
        return;
    }
    Node *section = story_section(story, "bias");
    say_median_biases(story, section->first);
    say_spread(story, section);
    add_bias_chart(story, section);
    add_bias_table(story, section);
}

static const char *length_title(const Story *story, const Bias *bias) {
    Arena *arena = story->composer->arena;
    return text_format(arena, "%s" NO_BREAK_SPACE "or" NO_BREAK_SPACE "more",
                       number_fixed(arena, bias->min_output_tokens, 0));
}

static void add_length_chart(const Story *story, Node *section) {
    Arena *arena = story->composer->arena;
    ChartSpec *chart = new_bias_chart(story);
    ChartSeries *means =
        chart_add_series(arena, chart, "Mean", MARK_BAR, TONE_LATENCY + LATENCY_TPOT);
    ChartSeries *medians =
        chart_add_series(arena, chart, "Median", MARK_BAR, TONE_LATENCY + LATENCY_COUNT);
    for (size_t i = 0; i < story->calibration->lengths.count; i++) {
        const Bias *bias = &story->calibration->lengths.items[i];
        LIST_PUSH(arena, &chart->rows, text_format(arena, "%s tokens", length_title(story, bias)));
        story_labelled(story, means, i, bias->bias[BIAS_MEAN]);
        story_labelled(story, medians, i, bias->bias[BIAS_P50]);
    }
    figure_add(story->composer, section, "length-chart", chart,
               "TPOT bias by the least number of output tokens.");
}

static void add_length_table(const Story *story, Node *section) {
    Table *table = table_begin(story->composer, section, "length-table",
                               "TPOT by the least number of output tokens. Each row includes the "
                               "requests of those below it. TPOT needs two tokens, so “2 or more” "
                               "is the TPOT of all requests.");
    table_column(table, "Output tokens");
    table_column(table, "Requests");
    table_column(table, "Real mean");
    table_column(table, "Simulated mean");
    for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
        table_column(table, text_format(story->composer->arena, "Bias, %s", bias_stat_name(stat)));
    }
    for (size_t i = 0; i < story->calibration->lengths.count; i++) {
        const Bias *bias = &story->calibration->lengths.items[i];
        table_text(table, length_title(story, bias));
        table_value(table, bias->requests);
        table_value(table, bias->real[BIAS_MEAN]);
        table_value(table, bias->sim[BIAS_MEAN]);
        for (BiasStat stat = 0; stat < BIAS_STAT_COUNT; stat++) {
            table_value(table, bias->bias[stat]);
        }
    }
    table_end(table);
}

static void compose_by_length(const Story *story) {
    Shift shift = shift_of(story->calibration);
    if (!shift.from) {
        return;
    }
    Node *section = story_section(story, "output-length");
    if (shift.turns_sign) {
        prose(story->composer, section->first,
              "Mean TPOT bias changes sign without the replies under {number} tokens",
              shift.to->min_output_tokens);
    } else if (shift.to) {
        prose(story->composer, section->first,
              "Mean TPOT bias does not change sign without the short replies");
    } else {
        prose(story->composer, section->first,
              "Mean TPOT bias is {value} over replies of {number} or more tokens",
              shift.from->bias[BIAS_MEAN], shift.from->min_output_tokens);
    }
    add_length_chart(story, section);
    add_length_table(story, section);
}

void story_bias(const Story *story) {
    compose_by_statistic(story);
    compose_by_length(story);
}
