/* Method: what each metric means, and by which rules the statistics were taken. */
#include "base/text.h"
#include "report/parts.h"

typedef LIST(const Metric *) MetricList;

static MetricList metrics_in_use(const Composer *composer) {
    const ValueList *values = &composer->analysis->values;
    MetricList metrics = {0};
    Map seen = {0};
    for (size_t i = 0; i < values->count; i++) {
        Value *value = values->items[i];
        bool is_shown = composer->detail == DETAIL_FULL ||
                        map_get(&composer->cited_metrics, value->metric->key);
        if (is_shown && value_is_known(value) && !map_get(&seen, value->metric->key)) {
            map_put(composer->arena, &seen, value->metric->key, value);
            LIST_PUSH(composer->arena, &metrics, value->metric);
        }
    }
    return metrics;
}

static bool is_archive_text(const Composer *composer, const char *text) {
    for (size_t i = 0; i < composer->analysis->notes.count; i++) {
        const Caveat *caveat = composer->analysis->notes.items[i]->first;
        if (caveat->author == AUTHOR_ARCHIVE && text_equal(caveat->text, text)) {
            return true;
        }
    }
    return false;
}

/* The sources' own definitions, each once, with the format that it belongs to. */
static TextList source_definitions(const Composer *composer, const Metric *metric) {
    const Model *model = composer->analysis->model;
    TextList texts = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        const char *text = source_definition(source, metric->key);
        if (text) {
            text =
                is_archive_text(composer, text) ? text_format(composer->arena, "“%s”", text) : text;
            text_list_add_once(composer->arena, &texts,
                               text_format(composer->arena, "%s: %s", source->format->title, text));
        }
    }
    return texts;
}

void part_definitions(Composer *composer, Node *parent) {
    MetricList metrics = metrics_in_use(composer);
    Node *list = NULL;
    for (size_t i = 0; i < metrics.count; i++) {
        const Metric *metric = metrics.items[i];
        TextList own = source_definitions(composer, metric);
        if (!metric->definition && own.count == 0) {
            continue;
        }
        list = list ? list : node_add(composer->arena, parent, NODE_LIST);
        Node *entry = compose_paragraph(composer, node_add(composer->arena, list, NODE_ITEM));
        prose(composer, node_add(composer->arena, entry, NODE_STRONG), "{text}.",
              text_capitalised(composer->arena, metric->title));
        prose(composer, entry, metric->definition ? " {text}" : "", metric->definition);
        for (size_t k = 0; k < own.count; k++) {
            prose(composer, entry, " {text}", own.items[k]);
        }
    }
}

typedef struct RulesInUse {
    bool has_linear;
    bool has_nearest_rank;
    bool has_stated_percentiles;
    bool has_deviation;
    bool has_sample_deviation;
    bool has_run_intervals;
} RulesInUse;

static void note_rule(const Analysis *analysis, RulesInUse *rules, const Value *value) {
    Statistic statistic;
    bool is_pooled = value->group->populations.count > 1 &&
                     value->group->populations.items[0]->kind == POPULATION_RUN;
    rules->has_run_intervals |=
        is_pooled && !analysis->history && interval_is_known(value->interval);
    if (!value_is_known(value) || !statistic_from_name(value->stat, &statistic)) {
        return;
    }
    Method method = analysis_method(analysis, value->group->populations.items[0]);
    if (statistic.kind == STATISTIC_PERCENTILE) {
        bool is_own = value->formula && text_starts_with(value->formula, "percentile");
        rules->has_stated_percentiles |= !value->formula;
        rules->has_nearest_rank |= is_own && method.percentile == PERCENTILE_NEAREST_RANK;
        rules->has_linear |= is_own && method.percentile != PERCENTILE_NEAREST_RANK;
    } else if (statistic.kind == STATISTIC_DEVIATION && value->formula) {
        rules->has_deviation = true;
        rules->has_sample_deviation |= method.deviation == DEVIATION_SAMPLE;
    }
}

void part_rules(Composer *composer, Node *parent) {
    const Analysis *analysis = composer->analysis;
    RulesInUse rules = {.has_linear = analysis->options->task == TASK_CALIBRATE};
    for (size_t i = 0; i < analysis->values.count; i++) {
        note_rule(analysis, &rules, analysis->values.items[i]);
    }
    const struct {
        bool applies;
        const char *text;
    } sentences[] = {
        {rules.has_linear,
         "Percentiles are interpolated linearly at (n − 1) p over the sorted samples."},
        {rules.has_nearest_rank,
         "Percentiles are by nearest rank, item ceil(n p), which is the source’s own rule."},
        {rules.has_stated_percentiles,
         "Percentiles without samples behind them are shown as the source states them."},
        {rules.has_deviation && rules.has_sample_deviation,
         "Standard deviations divide by n − 1, as the source’s do."},
        {rules.has_deviation && !rules.has_sample_deviation, "Standard deviations divide by n."},
        {rules.has_run_intervals,
         "Where runs repeat, their samples are pooled, and the 95 % interval is Student’s, from "
         "the same statistic taken in each run: requests within a run are not independent."},
        {true, "A stated figure is contradicted when it differs by more than the rounding of what "
               "was written, and any tolerance of its harness, allows."},
    };
    Node *paragraph = compose_paragraph(composer, parent);
    for (size_t i = 0; i < COUNT_OF(sentences); i++) {
        if (sentences[i].applies) {
            prose(composer, paragraph, paragraph->first ? " {text}" : "{text}", sentences[i].text);
        }
    }
}
