/* Whether the simulator and the real server give the same verdict on the SLO. */
#include "report/calibration/topics.h"

#include "base/number.h"
#include "base/text.h"
#include "report/quantity.h"

static bool meets(const Replay *replay) {
    return value_number(replay->slo.margin) >= 0;
}

static bool totals_agree(const Story *story) {
    Span totals = story_span_of_all(story, REPLAY_VALUE(slo.judged));
    return totals.least && totals.least->number == totals.greatest->number;
}

static void say_sim_verdict(const Story *story, Node *parent) {
    prose(story->composer, parent, "The simulator {text} the SLO",
          meets(story->sim) ? "meets" : "misses");
}

static void say_real_verdict(const Story *story, Node *parent) {
    Composer *composer = story->composer;
    size_t judged = story->calibration->trials_judged;
    size_t meeting = story->calibration->trials_meeting;
    size_t others = (size_t)story->calibration->flips->number;
    const char *verb = meeting > 0 ? "meet" : "miss";
    prose(composer, parent, others > 0 ? ", but " : ", and ");
    if (judged == 1) {
        prose(composer, parent, "the real trial {text} it", meeting > 0 ? "meets" : "misses");
    } else if (meeting > 0 && meeting < judged) {
        const char *one = meets(story->sim) ? "misses" : "meets";
        const char *several = meets(story->sim) ? "miss" : "meet";
        prose(composer, parent, "{count} of {count} real trials {text} it", others, judged,
              others == 1 ? one : several);
    } else if (judged == 2) {
        prose(composer, parent, "both real trials {text} it", verb);
    } else {
        prose(composer, parent, "all {count} real trials {text} it", judged, verb);
    }
}

void story_say_verdicts(const Story *story, Node *finding) {

    Composer *composer = story->composer;
    const SloResult *sim = &story->sim->slo;
    compose_cite(composer, finding, story->calibration->flips);
    prose(composer, finding, "The verdicts {text}. ",
          story->calibration->flips->number > 0 ? "differ" : "agree");
    say_sim_verdict(story, finding);
    prose(composer, finding, " ({bare} of {bare} requests pass)", sim->passed, sim->judged);
    say_real_verdict(story, finding);
    if (totals_agree(story)) {
        Span passes = story_span_of_trials(story, REPLAY_VALUE(slo.passed));
        prose(composer, finding, " ({range} of {bare}); {bare} {text} needed.", passes.least,
              passes.greatest, sim->judged, sim->needed, sim->needed->number == 1 ? "is" : "are");
    } else {
        Span rates = story_span_of_trials(story, REPLAY_VALUE(slo.rate));
        prose(composer, finding, " ({range}); the target is {value}.", rates.least, rates.greatest,
              sim->target);
        prose(composer, finding, " They judge different requests, which alone can part them.");
    }
}

/* The axis does not start at zero, so its other end shows how few requests it spans. */
static void add_total_rule(const Story *story, ChartSpec *chart, const Value *needed) {
    Arena *arena = story->composer->arena;
    const Value *total = story_span_of_all(story, REPLAY_VALUE(slo.judged)).greatest;
    if (total->number != value_number(needed)) {
        const char *label = text_format(arena, "all %s", value_text(arena, total, PROSE_DIGITS));
        LIST_PUSH(arena, &chart->rules, (ChartRule){.at = total->number, .label = label});
    }
}

/* Counts show the margin best, but only rates compare replays of different sizes. */
static void add_chart(const Story *story, Node *section) {
    Arena *arena = story->composer->arena;
    bool by_count = totals_agree(story) || !story_span_of_all(story, REPLAY_VALUE(slo.rate)).least;
    ChartSpec *chart = story_replay_chart(
        story, by_count ? REPLAY_VALUE(slo.passed) : REPLAY_VALUE(slo.rate), MARK_DOTS);
    chart->x = (ChartAxis){.title = by_count ? "Requests that pass" : "Pass rate (%)",
                           .is_whole = by_count};
    const Value *line =
        story_span_of_all(story, by_count ? REPLAY_VALUE(slo.needed) : REPLAY_VALUE(slo.target))
            .greatest;
    if (line) {
        const char *label = text_format(arena, "%s needed", value_text(arena, line, PROSE_DIGITS));
        LIST_PUSH(arena, &chart->rules, (ChartRule){.at = line->number, .label = label});
    }
    if (totals_agree(story)) {
        add_total_rule(story, chart, line);
    }
    figure_add(story->composer, section, "slo-chart", chart,
               line ? "Passes against the target. On the line or to its right, the SLO is met."
                    : "Passes in each replay.");
}

static void add_table(const Story *story, Node *section) {
    const Calibration *calibration = story->calibration;
    bool has_requests = calibration->pairing != NULL;
    Table *table = table_begin(story->composer, section, "slo-table",
                               "Passes and verdicts. The margin is in requests.");
    const char *const TITLES[] = {"Replay", "Requests", "Passed", "Needed", "Margin", "Pass rate"};
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        table_column(table, TITLES[i]);
    }
    table_column(table, "95" NO_BREAK_SPACE "% interval");
    if (has_requests) {
        table_column(table, "Goodput");
    }
    table_column(table, "SLO");
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const Replay *replay = &calibration->replays.items[i];
        const SloResult *slo = &replay->slo;
        const Value *const cells[] = {slo->judged, slo->passed, slo->needed, slo->margin,
                                      slo->rate};
        table_text(table, replay->title);
        for (size_t k = 0; k < COUNT_OF(cells); k++) {
            table_value(table, cells[k]);
        }
        table_interval(table, slo->rate);
        if (has_requests) {
            table_value(table, slo->goodput);
        }
        if (slo->margin) {
            compose_verdict(story->composer, table_cell(table), meets(replay) ? "met" : "missed",
                            meets(replay) ? MOOD_GOOD : MOOD_BAD);
        } else {
            table_value(table, NULL);
        }
    }
    table_end(table);
}

static const char *why_missed(Arena *arena, const Slo *slo, Judgement judgement) {
    if (judgement.standing != STANDING_MISSED) {
        return judgement.standing == STANDING_FAILED ? "no reply" : "not recorded";
    }
    TextList broken = {0};
    for (size_t i = 0; i < slo->objectives.count; i++) {
        if (judgement_broke(judgement, i)) {
            LIST_PUSH(arena, &broken, slo->objectives.items[i].left.text);
        }
    }
    return text_list_join(arena, &broken, ", ");
}

static const char *misses_text(const Story *story, const SloResult *result) {
    Arena *arena = story->composer->arena;
    TextList texts = {0};
    for (size_t i = 0; i < result->misses.count; i++) {
        const Miss *miss = &result->misses.items[i];
        LIST_PUSH(arena, &texts,
                  text_format(arena, "%s" NO_BREAK_SPACE "(%s)", number_exact(arena, miss->index),
                              why_missed(arena, &story->calibration->slo, miss->judgement)));
    }
    size_t unnamed = (size_t)(result->judged->number - result->passed->number) - texts.count;
    if (unnamed > 0) {
        LIST_PUSH(arena, &texts, text_format(arena, "%s more", number_count(arena, unnamed)));
    }
    return texts.count > 0 ? text_list_join(arena, &texts, " and ") : "none";
}

static void add_misses(const Story *story, Node *section) {
    Arena *arena = story->composer->arena;
    const Calibration *calibration = story->calibration;
    Table *table = table_begin(story->composer, section, "slo-misses",
                               "The requests that broke each objective. One may break several, and "
                               "one without a reply is a miss.");
    table_column(table, "Replay");
    for (size_t i = 0; i < calibration->slo.objectives.count; i++) {
        table_column(
            table, text_format(arena, "Broke %s", calibration->slo.objectives.items[i].left.text));
    }
    table_column(table, "No reply");
    table_column(table, "Requests that missed");
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const Replay *replay = &calibration->replays.items[i];
        table_text(table, replay->title);
        for (size_t k = 0; k < calibration->slo.objectives.count; k++) {
            table_value(table, replay->slo.broke[k]);
        }
        table_value(table, replay->unsuccessful);
        table_text(table, misses_text(story, &replay->slo));
    }
    table_end(table);
}

static bool is_every_verdict_close(const Calibration *calibration) {
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const SloResult *slo = &calibration->replays.items[i].slo;
        if (!slo->margin || !slo->rate || !(slo->rate->interval.low < slo->target->number) ||
            !(slo->rate->interval.high > slo->target->number)) {
            return false;
        }
    }
    return true;
}

static void say_definition(const Story *story, Node *section) {
    Node *paragraph = compose_paragraph(story->composer, section);
    if (story->calibration->objectives) {
        prose(story->composer, paragraph, "A request passes with {text}. ",
              story->calibration->objectives);
    }
    prose(story->composer, paragraph, "The target pass rate is {value}.",
          story_span_of_all(story, REPLAY_VALUE(slo.target)).greatest);
    if (is_every_verdict_close(story->calibration)) {
        prose(story->composer, paragraph,
              " It lies inside the interval of every pass rate, so other requests of the same kind "
              "could give either verdict.");
    }
}

void story_slo(const Story *story) {
    if (!story_span_of_all(story, REPLAY_VALUE(slo.passed)).least) {
        return;
    }
    Node *section = story_section(story, "slo");
    if (story->calibration->flips) {
        say_sim_verdict(story, section->first);
        say_real_verdict(story, section->first);
    } else {
        prose(story->composer, section->first,
              "Too little is recorded to compare the SLO verdicts");
    }
    say_definition(story, section);
    add_chart(story, section);
    add_table(story, section);
    if (story->calibration->pairing) {
        add_misses(story, section);
    }
}
