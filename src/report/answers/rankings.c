/* The words for who wins. */
#include "base/text.h"
#include "report/answers/parts.h"
#include "report/topics.h"

static const char *name_of(const Entrant *entrant) {
    return entrant->pool->setup->system;
}

static const char *figure_name(Arena *arena, const Ranking *ranking) {
    return ranking->metric->better == BETTER_HIGHER
               ? ranking->metric->title
               : statistic_title(arena, ranking->metric, ranking->stat);
}

void standings_compose_headline(Composer *composer, Node *parent, const Standings *standings) {
    const Ranking *example = standings->example;
    const char *figure = figure_name(composer->arena, example);
    if (example->is_close) {
        prose(composer, parent,
              standings->close == standings->cells ? "No set-up leads clearly in {text}"
                                                   : "The lead in {text} is mostly close",
              figure);
        return;
    }
    if (2 * standings->won <= standings->entered && 2 * standings->close >= standings->cells) {
        prose(composer, parent,
              "{text} is close in {count} of {count} cases, and {text} leads in {count}",
              text_capitalised(composer->arena, figure), standings->close, standings->cells,
              name_of(&example->entrants.items[0]), standings->won);
        return;
    }
    prose(composer, parent, "{text} has the {text} {text}", name_of(&example->entrants.items[0]),
          example->metric->better == BETTER_HIGHER ? "highest" : "lowest", figure);
    if (standings->won == standings->entered && standings->entered > 1) {
        prose(composer, parent,
              standings->entered == 2 ? " in both cases" : " in all {count} cases",
              standings->entered);
    } else if (standings->entered > 1) {
        prose(composer, parent, ", clearly so in {count} of {count} cases", standings->won,
              standings->entered);
    }
    prose(composer, parent,
          standings->entered < standings->cells && standings->entered > 1 ? " that it ran" : "");
}

static void write_rival(Composer *composer, Node *finding, const Entrant *first,
                        const Entrant *rival) {
    if (first->value->metric->better == BETTER_HIGHER) {
        prose(composer, finding, "{value} that of {text} ({value})", rival->behind, name_of(rival),
              rival->value);
    } else {
        prose(composer, finding, "against {value} for {text}, which is {value} as long",
              rival->value, name_of(rival), rival->behind);
    }
}

/* They come last, best first. The best is the one that a reader would have taken for the winner. */
static void write_passed_over(Composer *composer, Node *finding, const Ranking *ranking) {
    size_t place = 0;
    while (place < ranking->entrants.count && !ranking->entrants.items[place].bar) {
        place++;
    }
    size_t count = ranking->entrants.count - place;
    if (count == 0) {
        return;
    }
    const Entrant *best = &ranking->entrants.items[place];
    if (count == 1) {
        prose(composer, finding, " {text} ({value}) is passed over, since {text}.", name_of(best),
              best->value, best->bar);
    } else {
        prose(composer, finding,
              " Of {count} set-ups that are passed over, the best is {text} ({value}): {text}.",
              count, name_of(best), best->value, best->bar);
    }
}

static void write_example(Composer *composer, Node *finding, const Ranking *ranking) {
    const Entrant *first = &ranking->entrants.items[0];
    const Entrant *last = &ranking->entrants.items[ranking->entrants.count - 1];
    const char *where =
        text_capitalised(composer->arena, cell_phrase(composer, ranking->facet, ranking->cell));
    prose(composer, finding, *where ? " {text}, " : " ", where);
    prose(composer, finding, "{text} has {value}, ",
          ranking->is_close ? name_of(first) : (*where ? "it" : "It"), first->value);
    write_rival(composer, finding, first, first + 1);
    if (last > first + 1 && last->behind) {
        prose(composer, finding, " and ");
        write_rival(composer, finding, first, last);
    }
    static const char *const BACKING[] = {[DECISION_NO_REPEATS] = "; one run each",
                                          [DECISION_WITHIN_NOISE] =
                                              "; that is within the drift between repeats",
                                          [DECISION_BACKED] = "; the repeats back that"};
    bool is_one_sided = ranking->decision == DECISION_NO_REPEATS &&
                        first[0].pool->runs.count + first[1].pool->runs.count > 2;
    prose(composer, finding, "{text}{text}.",
          is_one_sided ? "; one of the two ran only once" : BACKING[ranking->decision],
          ranking->is_close && ranking->decision == DECISION_NO_REPEATS ? ", and the lead is close"
                                                                        : "");
    write_passed_over(composer, finding, ranking);
}

static void write_standings(Composer *composer, Node *finding, const Finding *record) {
    const Standings *standings = record->subject;
    standings_compose_headline(
        composer,
        record->rank == RANK_LEAD ? node_add(composer->arena, finding, NODE_STRONG) : finding,
        standings);
    prose(composer, finding, ".");
    write_example(composer, finding, standings->example);
    const Entrant *pair = standings->example->entrants.items;
    const Value *means[] = {pool_figure(pair[0].pool, standings->example->metric, "mean"),
                            pool_figure(pair[1].pool, standings->example->metric, "mean")};
    if (record->rank == RANK_LEAD && text_equal(standings->example->stat, "p50") &&
        value_is_known(means[0]) && value_is_known(means[1])) {
        prose(composer, finding, " The means are {value} and {value}.", means[0], means[1]);
    }
    if (standings->tie) {
        prose(composer, finding, " There the throughput is a tie: {value} against {value}.",
              standings->tie->entrants.items[0].value, standings->tie->entrants.items[1].value);
    }
    const Ranking *flip = standings->flip;
    if (flip && (!flip->is_close || standings->example->is_close)) {
        prose(composer, finding,
              " The order flips {text}, where {text} leads{text} with {value} against {value}.",
              cell_phrase(composer, flip->facet, flip->cell), name_of(&flip->entrants.items[0]),
              flip->is_close ? " narrowly" : "", flip->entrants.items[0].value,
              flip->entrants.items[1].value);
    }
}

static void write_upset(Composer *composer, Node *finding, const Finding *record) {
    const Upset *upset = record->subject;
    const char *where = cell_phrase(composer, upset->ranking->facet, upset->ranking->cell);
    prose(composer, finding,
          "More GPUs are slower{text}{text}: {text} gives {value}, and {text}, with fewer of the "
          "same, {value}.",
          *where ? " " : "", where, name_of(upset->more), upset->more->value, name_of(upset->fewer),
          upset->fewer->value);
}

const Wording RANKING_WORDINGS[] = {{"winner latency-winner throughput-winner", write_standings},
                                    {"more-gpus-slower", write_upset},
                                    {0}};
