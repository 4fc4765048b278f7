/* Parses objectives and judges requests by them. */
#include "analysis/objective.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static const double DEFAULT_TARGET = 0.95;

/* A time that was converted or divided may miss its bound by a few bits. It is on the bound. */
static const double ON_THE_BOUND = 1e-12;

/* Longer symbols come before their prefixes. */
static const struct {
    const char *symbol;
    Relation relation;
} RELATIONS[] = {
    {"<=", RELATION_AT_MOST},  {"≤", RELATION_AT_MOST},  {"<", RELATION_BELOW},
    {">=", RELATION_AT_LEAST}, {"≥", RELATION_AT_LEAST}, {">", RELATION_ABOVE},
};

static bool objective_uses(const Objective *objective, RequestField field) {
    return objective->left.uses[field] || objective->right.uses[field];
}

static bool objective_uses_any(const Objective *objective) {
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        if (objective_uses(objective, field)) {
            return true;
        }
    }
    return false;
}

bool slo_uses(const Slo *slo, RequestField field) {
    for (size_t i = 0; i < slo->objectives.count; i++) {
        if (objective_uses(&slo->objectives.items[i], field)) {
            return true;
        }
    }
    return false;
}

static Relation parse_relation(Scanner *scanner) {
    for (size_t i = 0; i < COUNT_OF(RELATIONS); i++) {
        if (scanner_take(scanner, RELATIONS[i].symbol)) {
            return RELATIONS[i].relation;
        }
    }
    scanner_fail(scanner, "expected <=, <, >= or >");
}

static Objective parse_objective(Arena *arena, const char *text) {
    const Scanner start = {.arena = arena, .text = text, .cursor = text};
    Scanner scanner = start;
    Objective objective = {.text = text_trimmed(arena, text)};
    objective.left = expression_parse(&scanner);
    objective.relation = parse_relation(&scanner);
    objective.right = expression_parse(&scanner);
    if (*scanner.cursor) {
        scanner_fail(&scanner, "expected +, -, *, / or the end: give each objective its own --slo");
    }
    if (!objective_uses_any(&objective)) {
        scanner_fail(&start, "expected a field of the request, such as ttft_ms, on one side");
    }
    return objective;
}

static Bound bound_on(const Expression *field, Relation relation, double limit) {
    Bound bound = {.relation = relation};
    double ones[REQUEST_FIELD_COUNT];
    for (RequestField each = 0; each < REQUEST_FIELD_COUNT; each++) {
        ones[each] = 1;
        bound.metric = field->uses[each] ? request_field_metric(each) : bound.metric;
    }
    bound.limit = limit / expression_evaluate(field, ones);
    return bound;
}

Bound objective_as_bound(const Objective *objective) {
    double limit = expression_constant(&objective->right);
    if (!expression_is_field(&objective->left) || isnan(limit)) {
        return (Bound){0};
    }
    Bound bound = bound_on(&objective->left, objective->relation, limit);
    bound.text = objective->text;
    return bound;
}

/* Steps over "p99(". NULL, without moving, unless a statistic begins the objective. "max(a, b)" is
 * arithmetic. */
static const char *take_statistic(Scanner *scanner) {
    const char *open = strchr(scanner->cursor, '(');
    if (!open || strchr(open, ',')) {
        return NULL;
    }
    const char *word =
        text_copy_size(scanner->arena, scanner->cursor, (size_t)(open - scanner->cursor));
    const char *stat = text_lower(scanner->arena, text_trimmed(scanner->arena, word));
    stat = text_equal(stat, "median") ? "p50" : stat;
    if (!text_is_one_of(stat, "mean p50 p90 p95 p99 max")) {
        return NULL;
    }
    scanner->cursor = open + 1;
    return stat;
}

static Bound parse_bound(Scanner *scanner, const char *stat) {
    Scanner at_field = *scanner;
    Expression field = expression_parse(scanner);
    if (!expression_is_field(&field) || !scanner_take(scanner, ")")) {
        scanner_fail(&at_field, "expected one field and \")\", as in p99(ttft_ms)");
    }
    Relation relation = parse_relation(scanner);
    Scanner at_limit = *scanner;
    Expression limit = expression_parse(scanner);
    if (isnan(expression_constant(&limit)) || *scanner->cursor) {
        scanner_fail(&at_limit,
                     "expected a number and then the end: a statistic is held against a constant");
    }
    Bound bound = bound_on(&field, relation, expression_constant(&limit));
    bound.text = text_trimmed(scanner->arena, scanner->text);
    bound.stat = stat;
    return bound;
}

Slo slo_parse(Arena *arena, const Options *options) {
    Slo slo = {.target = isnan(options->slo_target) ? DEFAULT_TARGET : options->slo_target};
    if (options->slo.count > MAX_OBJECTIVES) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--slo may be given at most %d times", MAX_OBJECTIVES);
    }
    for (size_t i = 0; i < options->slo.count; i++) {
        const char *text = options->slo.items[i];
        Scanner scanner = {.arena = arena, .text = text, .cursor = text};
        const char *stat = take_statistic(&scanner);
        if (stat && options->task == TASK_CALIBRATE) {
            scanner_fail(&scanner, "calibrate judges each request, and takes no statistic");
        } else if (stat) {
            LIST_PUSH(arena, &slo.bounds, parse_bound(&scanner, stat));
        } else {
            LIST_PUSH(arena, &slo.objectives, parse_objective(arena, text));
        }
    }
    return slo;
}

/* The product may round either way, but a quotient that equals the target rounds as it does. */
size_t slo_requests_needed(double target, size_t total) {
    size_t needed = (size_t)fmin(fmax(floor(target * (double)total) - 1, 0), (double)total);
    while (needed < total && (double)needed / (double)total < target) {
        needed++;
    }
    return needed;
}

const Metric *slo_lacking_metric(const Slo *slo, const Population *population) {
    Judge judge = judge_new(slo, population);
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        if (slo_uses(slo, field) && !judge.series[field]) {
            return request_field_metric(field);
        }
    }
    return NULL;
}

bool judgement_passes(Judgement judgement) {
    return judgement.standing == STANDING_MET || judgement.standing == STANDING_NOT_APPLICABLE;
}

bool judgement_broke(Judgement judgement, size_t objective) {
    return (judgement.broken >> objective) & 1U;
}

static size_t count_used_fields(const Slo *slo) {
    size_t count = 0;
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        count += slo_uses(slo, field);
    }
    return count;
}

/* Samples that belong to no row can still be judged, by objectives on that one field. */
Judge judge_new(const Slo *slo, const Population *population) {
    Judge judge = {.slo = slo, .population = population, .row_count = population->row_count};
    bool takes_samples = population->row_count == 0 && count_used_fields(slo) == 1;
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        const Series *series = population_series(population, request_field_metric(field)->key);
        if (series && series->is_aligned) {
            judge.series[field] = series;
        } else if (series && takes_samples && slo_uses(slo, field)) {
            judge.series[field] = series;
            judge.row_count = series->count;
        }
    }
    return judge;
}

void judge_read_fields(const Judge *judge, size_t row, double fields[REQUEST_FIELD_COUNT]) {
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        fields[field] = judge->series[field] ? judge->series[field]->values[row] : NAN;
    }
    /* Beside another time, as in "ttft_ms + tpot_ms", the TPOT of one token adds nothing. */
    if (fields[REQUEST_OUTPUT_TOKENS] <= 1) {
        fields[REQUEST_TPOT] = 0;
    }
}

static bool relation_holds(Relation relation, double left, double right) {
    if (left == right || fabs(left - right) < ON_THE_BOUND * fmin(fabs(left), fabs(right))) {
        return relation == RELATION_AT_MOST || relation == RELATION_AT_LEAST;
    }
    return (left < right) == (relation == RELATION_AT_MOST || relation == RELATION_BELOW);
}

bool bound_holds(const Bound *bound, double number) {
    return relation_holds(bound->relation, number, bound->limit);
}

static bool limits_tpot_alone(const Objective *objective) {
    return objective_uses(objective, REQUEST_TPOT) && !objective_uses(objective, REQUEST_TTFT) &&
           !objective_uses(objective, REQUEST_FIRST_OUTPUT) &&
           !objective_uses(objective, REQUEST_E2E);
}

static Standing judge_objective(const Objective *objective, const double *fields) {
    if (limits_tpot_alone(objective) && fields[REQUEST_OUTPUT_TOKENS] <= 1) {
        return STANDING_NOT_APPLICABLE;
    }
    double left = expression_evaluate(&objective->left, fields);
    double right = expression_evaluate(&objective->right, fields);
    if (isnan(left) || isnan(right)) {
        return STANDING_NOT_RECORDED;
    }
    return relation_holds(objective->relation, left, right) ? STANDING_MET : STANDING_MISSED;
}

Judgement judge_row(const Judge *judge, size_t row) {
    const Population *population = judge->population;
    if (population->row_count > 0 && population->outcomes[row] != OUTCOME_OK) {
        return (Judgement){.standing = STANDING_FAILED};
    }
    double fields[REQUEST_FIELD_COUNT];
    judge_read_fields(judge, row, fields);
    bool seen[STANDING_COUNT] = {false};
    uint32_t broken = 0;
    for (size_t i = 0; i < judge->slo->objectives.count; i++) {
        Standing standing = judge_objective(&judge->slo->objectives.items[i], fields);
        seen[standing] = true;
        broken |= (uint32_t)(standing == STANDING_MISSED) << i;
    }
    if (broken) {
        return (Judgement){STANDING_MISSED, broken};
    }
    if (seen[STANDING_NOT_RECORDED]) {
        return (Judgement){.standing = STANDING_NOT_RECORDED};
    }
    return (Judgement){.standing = seen[STANDING_MET] ? STANDING_MET : STANDING_NOT_APPLICABLE};
}

void judge_tally(const Judge *judge, Tally *tally) {
    for (size_t row = 0; row < judge->row_count; row++) {
        Judgement judgement = judge_row(judge, row);
        tally->total++;
        tally->passed += judgement_passes(judgement);
        tally->standings[judgement.standing]++;
        for (size_t i = 0; i < judge->slo->objectives.count; i++) {
            tally->broke[i] += judgement_broke(judgement, i);
        }
    }
}
