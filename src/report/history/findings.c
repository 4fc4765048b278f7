/* The findings of a history, in words. */
#include "base/text.h"
#include "report/history/parts.h"
#include "stats/levels.h"

#include <string.h>

const char *moment_day(Arena *arena, const Moment *moment) {
    return date_day_text(arena, moment->date);
}

const char *commit_text(Arena *arena, const char *commit) {
    enum {
        LONGEST_NAME = 40
    };
    bool is_long_hash =
        strlen(commit) > SHORT_HASH_LENGTH && commit[strspn(commit, "0123456789abcdef")] == '\0';
    return is_long_hash ? text_copy_size(arena, commit, SHORT_HASH_LENGTH)
                        : text_shortened(arena, commit, LONGEST_NAME);
}

const char *shift_commits(Arena *arena, const Shift *shift) {
    const char *commit = shift->moment->commit;
    const char *previous = shift->previous ? shift->previous->commit : NULL;
    if (!commit || !previous || text_equal(commit, previous)) {
        return commit ? commit_text(arena, commit) : NULL;
    }
    previous = commit_text(arena, previous);
    return text_format(arena, "%s to %s", previous, commit_text(arena, commit));
}

const char *track_name(const Composer *composer, const Track *track) {
    const History *history = composer->analysis->history;
    const char *figure = statistic_title(composer->arena, track->metric, track->stat);
    const char *title = track->line->repeats->title;
    const Track *first = history->tracks.items[0];
    bool is_only_figure = history->tracks.count == history->lines.count &&
                          metric_is(track->metric, first->metric) &&
                          text_equal(track->stat, first->stat);
    if (*title == '\0') {
        return text_capitalised(composer->arena, figure);
    }
    return is_only_figure ? title : text_format(composer->arena, "%s: %s", title, figure);
}

/* "output throughput fell 8.3 % for MiniMax, from 1,737 to 1,593 tokens/s" */
static void write_move(Composer *composer, Node *sentence, const Shift *shift, bool is_change) {
    const Track *track = shift->track;
    const char *title = track->line->repeats->title;
    bool rose = shift->after->number > shift->before->number;
    const char *verb = rose ? "rose" : "fell";
    verb = !shift->is_gradual ? verb : rose ? "had drifted up" : "had drifted down";
    prose(composer, sentence, "{text} ",
          statistic_title(composer->arena, track->metric, track->stat));
    if (is_change) {
        prose(composer, sentence, value_is_known(shift->size) ? "{text} {size}" : "{text}", verb,
              shift->size);
    } else if (value_is_known(shift->size)) {
        prose(composer, sentence, "was {size} {text} its level", shift->size,
              rose ? "above" : "below");
    } else {
        prose(composer, sentence, "left its level");
    }
    prose(composer, sentence, *title ? " for {text}" : "", title);
    prose(composer, sentence, is_change ? ", from {value} to {value}" : ": {value} against {value}",
          is_change ? shift->before : shift->after, is_change ? shift->after : shift->before);
}

static void write_commits(Composer *composer, Node *sentence, const Shift *shift) {
    Arena *arena = composer->arena;
    const char *commit = shift->moment->commit;
    const char *previous = shift->previous ? shift->previous->commit : NULL;
    if (shift->is_gradual || !commit) {
        return;
    }
    if (!previous) {
        prose(composer, sentence, ", at commit {code}", commit_text(arena, commit));
    } else if (text_equal(commit, previous)) {
        prose(composer, sentence, ", with no new commit ({code})", commit_text(arena, commit));
    } else {
        previous = commit_text(arena, previous);
        prose(composer, sentence, ", between commits {code} and {code}", previous,
              commit_text(arena, commit));
    }
}

static void write_mark(Composer *composer, Node *sentence, const Shift *shift) {
    const Mark *mark = shift->mark;
    if (!mark) {
        return;
    }
    const Moment *moment = shift->track->line->nights.items[mark->night].moment;
    prose(composer, sentence, moment == shift->moment ? " With that run" : " On {text}",
          moment_day(composer->arena, moment));
    prose(composer, sentence, ", {text} went from {text} to {text}.", mark->name, mark->from,
          mark->to);
}

static void write_company(Composer *composer, Node *sentence, const Event *event) {
    size_t others = event->shifts.count - event->alike;
    if (event->alike > 1) {
        bool is_worse = event->shifts.items[0]->ruling == RULING_WORSE;
        prose(composer, sentence, " {count} more series {text}", event->alike - 1,
              is_worse ? "got worse" : "moved likewise");
        prose(composer, sentence, others > 0 ? ", and {count} moved otherwise." : ".", others);
    } else if (others > 0) {
        prose(composer, sentence, " {count} more series moved otherwise.", others);
    }
}

static void write_change(Composer *composer, Node *sentence, const Finding *finding) {
    Arena *arena = composer->arena;
    const Event *event = finding->subject;
    const Shift *shift = event->shifts.items[0];
    prose(composer, sentence, "{text} {text}", shift->is_gradual ? "By" : "On",
          moment_day(arena, shift->moment));
    write_commits(composer, sentence, shift);
    prose(composer, sentence, ", ");
    write_move(composer, sentence, shift, true);
    prose(composer, sentence, ".");
    if (shift->ruling == RULING_INCOMPARABLE) {
        prose(composer, sentence, " The two levels are not comparable.");
    } else if (shift->undone) {
        prose(composer, sentence,
              shift->ruling == RULING_WORSE ? " It recovered on {text}."
                                            : " That gain was lost on {text}.",
              moment_day(arena, shift->undone));
    } else if (shift->undoes && shift->ruling == RULING_BETTER) {
        prose(composer, sentence, " That is the recovery from {text}.",
              moment_day(arena, shift->undoes->moment));
    } else if (shift->undoes) {
        prose(composer, sentence, " That undid the gain of {text}, and it has not recovered.",
              moment_day(arena, shift->undoes->moment));
    } else if (shift->ruling == RULING_WORSE) {
        prose(composer, sentence, " It has not recovered.");
    }
    write_mark(composer, sentence, shift);
    write_company(composer, sentence, event);
}

static void write_unconfirmed(Composer *composer, Node *sentence, const Finding *finding) {
    const Event *event = finding->subject;
    const Shift *shift = event->shifts.items[0];
    const Track *track = shift->track;
    bool is_last = shift->moment == point_moment(track, track->points.count - 1);
    prose(composer, sentence,
          is_last ? "Unconfirmed: in the newest run, of {text}"
                  : "Unconfirmed: the newest runs are far off. On {text}",
          moment_day(composer->arena, shift->moment));
    write_commits(composer, sentence, shift);
    prose(composer, sentence, ", ");
    write_move(composer, sentence, shift, false);
    prose(composer, sentence, ".");
    write_mark(composer, sentence, shift);
    write_company(composer, sentence, event);
}

static void write_outlier(Composer *composer, Node *sentence, const Finding *finding) {
    const Event *event = finding->subject;
    const Shift *shift = event->shifts.items[0];
    prose(composer, sentence, "{text} is an outlier", moment_day(composer->arena, shift->moment));
    prose(composer, sentence, event->shifts.count > 1 ? " in {count} series" : "",
          event->shifts.count);
    prose(composer, sentence, ", not a change. {text}, ",
          event->shifts.count > 1 ? "In one" : "That night");
    write_move(composer, sentence, shift, false);
    prose(composer, sentence, ".");
}

static void write_span(Composer *composer, Node *sentence, const History *history) {
    const char *oldest = moment_day(composer->arena, history->oldest);
    const char *newest = moment_day(composer->arena, history->newest);
    prose(composer, sentence, "{counted} ", history->run_count, "run");
    prose(composer, sentence, text_equal(oldest, newest) ? "of {text}" : "from {text} to {text}",
          oldest, newest);
}

static void write_no_change(Composer *composer, Node *sentence, const Finding *finding) {
    const History *history = finding->subject;
    const Track *first = history->tracks.items[0];
    prose(composer, sentence, "No lasting change was found in ");
    write_span(composer, sentence, history);
    if (history->lines.count == 1) {
        prose(composer, sentence, ": {text} stays near {value}",
              statistic_title(composer->arena, first->metric, first->stat), track_current(first));
    }
    prose(composer, sentence, ".");
    if (history->tested < history->tracks.count) {
        prose(composer, sentence, " {count} of the {count} series had too few nights to show one.",
              history->tracks.count - history->tested, history->tracks.count);
    }
}

static void write_too_short(Composer *composer, Node *sentence, const Finding *finding) {
    prose(composer, sentence,
          "It takes {count} nights of one set-up, workload and load to show a change, and no "
          "series has that many in the ",
          (size_t)LEVELS_LEAST_POINTS);
    write_span(composer, sentence, finding->subject);
    prose(composer, sentence, ".");
}

static void write_new_series(Composer *composer, Node *sentence, const Finding *finding) {
    const Line *line = finding->subject;
    const Mark *mark = &line->succession;
    const Track *track = line->tracks.items[0];
    const Track *old = line_track(line->predecessor, track->metric->key, track->stat);
    prose(composer, sentence,
          "On {text} the {text} changed from {text} to {text}, which starts a new series.",
          moment_day(composer->arena, line->nights.items[0].moment), mark->name, mark->from,
          mark->to);
    if (old) {
        const char *load = labels_phrase(composer->arena, line->repeats->cell->load);
        prose(composer, sentence, " {text} went from {value} to {value}",
              text_capitalised(composer->arena,
                               statistic_title(composer->arena, track->metric, track->stat)),
              track_current(old), track->levels.items[0].value);
        prose(composer, sentence,
              *load && composer->analysis->history->lines.count > 2 ? " at {text}." : ".", load);
    }
}

static void write_undated(Composer *composer, Node *sentence, const Finding *finding) {
    const History *history = finding->subject;
    if (!history->oldest) {
        prose(composer, sentence,
              "No run has a date, so there is no history. Dates are read from the files, from "
              "their names, or from a column named {code}.",
              "date");
        return;
    }
    size_t count = history->undated.count;
    prose(composer, sentence, "{counted} {text} undated, and so in no series.", count, "run",
          count == 1 ? "is" : "are");
}

static void write_gate(Composer *composer, Node *sentence, const Finding *finding) {
    const HistoryGate *gate = finding->subject;
    bool fails = gate->rule.fails;
    prose(composer, sentence, "The gate {code} {text}", gate->rule.text,
          fails ? "fails" : "passes");
    if (gate->worst && gate->worst->harm > 0 &&
        gate->worst == composer->analysis->history->events.items[0]->shifts.items[0]) {
        prose(composer, sentence,
              ": at worst, the current level is {value} from the one before {text}",
              gate->worst->size, moment_day(composer->arena, gate->worst->moment));
    } else if (gate->worst && gate->worst->harm > 0) {
        prose(composer, sentence, fails ? ": on {text}, " : ": at worst, on {text}, ",
              moment_day(composer->arena, gate->worst->moment));
        write_move(composer, sentence, gate->worst, true);
    } else {
        prose(composer, sentence,
              gate->tested > 0
                  ? ": no current level is worse than the one before it"
                  : ", but only because no series is long enough yet to show a change");
    }
    prose(composer, sentence, ".");
}

static void write_has_history(Composer *composer, Node *sentence, const Finding *finding) {
    const size_t *unpooled = finding->subject;
    prose(composer, sentence, "These runs are a history: {code} shows what changed, and when.",
          "inquest history");
    if (*unpooled > 0) {
        prose(composer, sentence,
              " Where a level moved, the figures here are of the runs since then, without the "
              "other {count}.",
              *unpooled);
    }
}

const Wording HISTORY_WORDINGS[] = {
    {"history-gate", write_gate},           {"level-changed", write_change},
    {"unconfirmed", write_unconfirmed},     {"no-change", write_no_change},
    {"history-too-short", write_too_short}, {"new-series", write_new_series},
    {"undated-runs", write_undated},        {"outlier", write_outlier},
    {"has-history", write_has_history},     {0},
};
