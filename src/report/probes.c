/* The report on a probe: its cohorts in a sentence, and every request in a chart and a table. */
#include "analysis/probes.h"
#include "base/text.h"
#include "report/figure.h"
#include "report/table.h"
#include "report/topics.h"

static void write_cohorts(Composer *composer, Node *parent, const Probe *probe) {
    for (size_t i = 0; i < probe->cohorts.count; i++) {
        const Cohort *cohort = probe->cohorts.items[i];
        const Value *typical = cohort_typical(cohort);
        bool is_median = text_equal(typical->stat, "p50") && value_is_known(typical);
        if (i > 0) {
            prose(composer, parent, i + 1 == probe->cohorts.count ? " and " : ", ");
        }
        prose(composer, parent, is_median ? "a median of {value}" : "{precise}", typical);
        prose(composer, parent, " on {counted}", (size_t)typical->n, cohort->name);
    }
}

static void write_overlap(Composer *composer, Node *parent, const Probe *probe) {
    if (value_number(probe->overlap) > 0) {
        bool is_single = probe->slower->requests.count == 1;
        prose(composer, parent, " Of those on {text}s, {bare} {text} slower than the {text}{text}.",
              probe->faster->name, probe->overlap, probe->overlap->number == 1 ? "was" : "were",
              is_single ? "" : "median ", probe->slower->name);
    }
}

static void add_chart(Composer *composer, Node *section, const Probe *probe) {
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x = (ChartAxis){.title = "Request, in the order sent", .is_whole = true};
    chart->y =
        (ChartAxis){.title = metric_heading(composer->arena, probe->metric), .from_zero = true};
    for (size_t i = 0; i < probe->cohorts.count; i++) {
        const Cohort *cohort = probe->cohorts.items[i];
        ChartSeries *dots = chart_add_series(composer->arena, chart, cohort->name, MARK_DOTS, i);
        for (size_t k = 0; k < cohort->requests.count; k++) {
            const Group *request = cohort->requests.items[k];
            figure_plot_value(composer, dots, labels_find(request->labels, "request")->number,
                              group_find(request, probe->metric->key, "value"));
        }
        if (text_equal(cohort_typical(cohort)->stat, "p50") &&
            value_is_known(cohort_typical(cohort))) {
            const char *label = text_format(composer->arena, "median, %s", cohort->name);
            LIST_PUSH(composer->arena, &chart->rules,
                      (ChartRule){true, cohort_typical(cohort)->number, label});
        }
    }
    figure_add(
        composer, section, section->id, chart,
        "Each request of the probe. It is a separate measurement, not to be mixed with any runs.");
}

static void add_table(Composer *composer, Node *section, const Probe *probe) {
    Table *table = table_begin(composer, section, section->id, "The probe’s requests.");
    table_column(table, "Request");
    table_column(table, "Kind");
    const ValueList *first = &probe->requests.items[0]->values;
    for (size_t k = 0; k < first->count; k++) {
        table_column(table, text_capitalised(composer->arena, first->items[k]->metric->title));
    }
    for (size_t row = 0; row < probe->requests.count; row++) {
        const Group *request = probe->requests.items[row];
        table_text(table, labels_find(request->labels, "request")->text);
        table_text(table, probe->population->remarks[row]);
        for (size_t k = 0; k < request->values.count; k++) {
            table_value(table, request->values.items[k]);
        }
    }
    table_end(table);
}

static void write_probe(Composer *composer, Node *finding, const Finding *record) {
    const Probe *probe = record->subject;
    prose(composer, finding, "In a separate {text}, {text} is ", probe->population->title,
          probe->metric->title);
    write_cohorts(composer, finding, probe);
    prose(composer, finding, ".");
    write_overlap(composer, finding, probe);
}

const Wording PROBE_WORDINGS[] = {{"probe", write_probe}, {0}};

static void compose_probe(Composer *composer, const Probe *probe) {

    Node *section = compose_section(composer, "probe");
    prose(composer, section->first, "{text} is ",
          text_capitalised(composer->arena, probe->metric->title));
    write_cohorts(composer, section->first, probe);
    add_chart(composer, section, probe);
    add_table(composer, section, probe);
}

void probes_compose(Composer *composer) {
    const Probes *probes = composer->analysis->probes;
    for (size_t i = 0; probes && i < probes->list.count; i++) {
        compose_probe(composer, probes->list.items[i]);
    }
}
