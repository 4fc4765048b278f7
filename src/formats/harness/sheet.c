/* The summary that AIPerf and GenAI-Perf both write. */
#include "formats/harness/sheet.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "input/key_unit.h"

#include <math.h>
#include <string.h>

#define EXPECTED_UNIT "expected a unit of time, such as ms"

static bool is_metric_table(const CsvTable *table) {
    return table && csv_column_count(table) >= 2 &&
           csv_column_find(table, "Metric") != CSV_NO_COLUMN &&
           csv_column_find(table, "GPU") == CSV_NO_COLUMN;
}

bool sheet_is_csv(const Csv *csv) {
    static const char LATENCY[] = "request latency";
    const CsvTable *table = csv_table_at(csv, 0);
    if (!is_metric_table(table) || csv_column_find(table, "avg") == CSV_NO_COLUMN) {
        return false;
    }
    for (size_t row = 0; row < csv_row_count(table); row++) {
        CsvText cell = csv_peek(table, row, csv_column_find(table, "Metric"));
        char start[sizeof LATENCY] = "";
        memcpy(start, cell.start, cell.size < strlen(LATENCY) ? cell.size : strlen(LATENCY));
        if (text_equal_any_case(start, LATENCY)) {
            return true;
        }
    }
    return false;
}

const char *sheet_name(Arena *arena, const char *title, const char **unit) {
    size_t size = strcspn(title, "(");
    const char *inside = title[size] ? title + size + 1 : NULL;
    *unit = inside ? text_copy_size(arena, inside, strcspn(inside, ")")) : NULL;
    Words words = words_of(text_copy_size(arena, title, size));
    return text_copy(arena, words_join(&words, '_').text);
}

/* NAN unless the text names a unit of time. */
static double milliseconds_in(const char *unit) {
    if (text_equal(unit, "ms")) {
        return 1;
    }
    const Unit *known = unit ? key_unit_of_time(unit) : NULL;
    return known ? key_unit_convert(known, 1) : NAN;
}

double sheet_time_scale(const Json *metric) {
    const Json *unit = json_require(metric, "unit");
    double scale = milliseconds_in(json_text(unit));
    if (isnan(scale)) {
        json_fail(unit, EXPECTED_UNIT);
    }
    return scale;
}

static SheetEntry absent_entry(void) {
    return (SheetEntry){.sum.value = NAN, .count.value = NAN, .scale = 1};
}

static SheetEntry entry_of_json(Reader *reader, const Json *metric, bool is_time) {
    SheetEntry entry = {.figures = figures_of(reader, metric, "", "")};
    entry.sum = figure_of(reader, json_get(metric, "sum"), "sum");
    entry.count = figure_of(reader, json_get(metric, "count"), "count");
    entry.scale = is_time && entry.figures.count > 0 ? sheet_time_scale(metric) : 1;
    json_get(metric, "unit");
    json_get(metric, "tag");
    json_get(metric, "header");
    return entry;
}

static SheetEntry entry_of_row(Reader *reader, const CsvTable *table, size_t row) {
    SheetEntry entry = absent_entry();
    for (size_t column = 0; column < csv_column_count(table); column++) {
        const char *word = text_lower(reader->scratch, csv_column_name(table, column));
        const char *stat =
            stat_from_word(reader->scratch, text_equal(word, "value") ? "avg" : word);
        if (text_equal(word, "sum")) {
            entry.sum = figure_of_cell(reader, table, row, column, "sum");
        } else if (stat && isfinite(csv_number(table, row, column))) {
            LIST_PUSH(reader->scratch, &entry.figures,
                      figure_of_cell(reader, table, row, column, stat));
        }
    }
    return entry;
}

static SheetEntry entry_of_csv(Reader *reader, const char *names, bool is_time) {
    for (size_t i = 0; csv_table_at(reader->input->csv, i); i++) {
        const CsvTable *table = csv_table_at(reader->input->csv, i);
        for (size_t row = 0; is_metric_table(table) && row < csv_row_count(table); row++) {
            size_t column = csv_column_find(table, "Metric");
            const char *title = csv_text(table, row, column);
            const char *unit = NULL;
            if (!title || !text_is_one_of(sheet_name(reader->scratch, title, &unit), names)) {
                continue;
            }
            SheetEntry entry = entry_of_row(reader, table, row);
            entry.scale = is_time ? milliseconds_in(unit) : 1;
            if (isnan(entry.scale)) {
                csv_fail(table, row, column, EXPECTED_UNIT ", in brackets after the name");
            }
            return entry;
        }
    }
    return absent_entry();
}

SheetEntry sheet_entry(Sheet sheet, const char *names, bool is_time) {
    return sheet.metrics ? entry_of_json(sheet.reader, record_first(sheet.metrics, names), is_time)
                         : entry_of_csv(sheet.reader, names, is_time);
}

Figure sheet_figure(Sheet sheet, const char *names) {
    Figure figure = figures_find(sheet_entry(sheet, names, false).figures, "mean");
    figure.stat = "value";
    return figure;
}

Figure sheet_count(Sheet sheet, const char *names) {
    Figure figure = sheet_figure(sheet, names);
    if (figure.value < 0 || figure.value > floor(figure.value)) {
        context_fail_at(arena_context(sheet.reader->arena), INQUEST_ERROR_INPUT,
                        (Place){.file = sheet.reader->source->name, .pointer = figure.pointer},
                        "expected a whole number that is not negative");
    }
    figure.rounding = 0;
    return figure;
}

const Json *sheet_scalar(const Json *object, const char *paths) {
    const Json *node = record_first(object, paths);
    return json_type(node) == JSON_ARRAY || json_type(node) == JSON_OBJECT ? NULL : node;
}

void sheet_add_settings(Reader *reader, Population *run, const Json *object,
                        const SheetSetting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Json *node = sheet_scalar(object, settings[i].paths);
        const char *value = json_type(node) == JSON_NUMBER
                                ? number_exact(reader->scratch, json_number(node))
                                : json_scalar_text(reader->scratch, node);
        Setting setting = {settings[i].field, settings[i].usual, settings[i].kind};
        identity_add_setting(reader, run, setting, value, node);
    }
}

void sheet_add_models(Reader *reader, Population *run, const Json *models) {
    TextList names = {0};
    for (size_t i = 0; json_type(models) == JSON_ARRAY && i < json_count(models); i++) {
        const Json *item = json_at(models, i);
        const char *name =
            json_string(json_type(item) == JSON_OBJECT ? json_get(item, "name") : item);
        if (name) {
            text_list_add_once(reader->scratch, &names, name);
        }
    }
    const char *text =
        names.count > 0 ? text_list_join(reader->scratch, &names, " and ") : json_string(models);
    identity_add(reader, run, FIELD_MODEL, FACT_SYSTEM, text, models);
}

void sheet_add_workload(Reader *reader, Population *run, const Json *dataset, const Json *input,
                        const Json *output) {
    const char *name = json_string(dataset);
    bool is_named = !text_is_blank(name);
    const char *lengths =
        identity_lengths(reader->scratch, is_named ? NAN : json_number(input), json_number(output));
    run->asked_output_tokens = json_number(output);
    if (is_named) {
        const char *text = text_format(reader->scratch, "%s%s%s", text_base_name(name),
                                       lengths ? ", " : "", lengths ? lengths : "");
        identity_add(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD, text, dataset);
    } else if (lengths) {
        identity_add(reader, run, FIELD_WORKLOAD, FACT_WORKLOAD,
                     text_format(reader->scratch, "synthetic, %s", lengths),
                     input ? input : output);
    }
}
