/* JSON values as the cells of listings, and lists of numbers as series. */
#include "formats/general/cells.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/general.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_TEXT = 4000,
    LONGEST_PATH = 300,
    LONGEST_KEY = 80,
    MOST_SPELLED_NUMBERS = 8
};

/* Past this, a double drops digits, and a whole number is an id or a time since 1970. */
static const double LARGEST_EXACT = 9007199254740992.0;

/* These mean one thing in every format, which a key of the same name need not. */
#define SHARED_METRICS                                                                             \
    "ttft first_output tpot itl e2e arrival duration requests failure_rate input_tokens "          \
    "output_tokens output_throughput request_throughput"

bool cell_fits(const Json *node) {
    if (json_type(node) == JSON_OBJECT) {
        return json_count(node) == 0;
    }
    for (size_t i = 0; !json_is_number_array(node) && i < json_count(node); i++) {
        if (json_type(json_peek_at(node, i)) >= JSON_ARRAY) {
            return false;
        }
    }
    return true;
}

bool cell_is_distribution(General *general, const Json *node) {
    return json_count(node) > 1 && general_is_number_list(node) &&
           !general_meaning(general, node)->is_label;
}

/* A key keeps the words of its unit unless the number takes that unit. */
static void write_title(General *general, Buffer *title, const Json *holder, const Json *node,
                        const Unit *unit) {
    if (json_parent(node) && json_parent(node) != holder) {
        write_title(general, title, holder, json_parent(node), unit);
        buffer_add_text(title, " › ");
    }
    const KeyMeaning *meaning = general_meaning(general, node);
    if (json_key(node)) {
        buffer_add_text(title, unit == meaning->unit ? meaning->title : meaning->full_title);
    } else {
        const char *index = text_base_name(json_pointer(title->arena, node));
        buffer_format(title, *index != '\0' ? "item %s" : "value%s", index);
    }
}

static bool is_quantity(General *general, const Json *node) {
    return json_is_number(node) && !general_meaning(general, node)->is_label &&
           isfinite(key_unit_convert(general_unit(general, node), json_number(node))) &&
           (json_rounding(node) != 0.5 || fabs(json_number(node)) < LARGEST_EXACT);
}

const char *cell_title(General *general, const Json *holder, const Json *node) {
    Buffer title = buffer_new(general->reader->scratch);
    bool shows_unit = is_quantity(general, node) || json_type(node) == JSON_NULL ||
                      (general_is_number_list(node) && !general_meaning(general, node)->is_label);
    write_title(general, &title, holder, node, shows_unit ? general_unit(general, node) : NULL);
    return text_shortened(general->reader->arena, buffer_text(&title), LONGEST_PATH);
}

static const char *metric_key(General *general, const Json *node) {
    Arena *scratch = general->reader->scratch;
    while (node && !json_key(node)) {
        node = json_parent(node);
    }
    const char *key = node ? text_shortened(scratch, json_key(node), LONGEST_KEY) : "";
    key = text_slug(scratch, key);
    if (text_is_one_of(key, SHARED_METRICS)) {
        return text_format(scratch, "stated_%s", key);
    }
    return *key != '\0' ? key : "value";
}

const Metric *cell_metric(General *general, const Json *holder, const Json *node) {
    const Unit *unit = general_unit(general, node);
    Metric metric = {.key = metric_key(general, node), .is_count = !unit};
    metric.title = cell_title(general, holder, node);
    metric.unit = unit ? unit->symbol : "";
    metric.is_in_seconds = unit && key_unit_is_time(unit) && unit->times > 1;
    return metric_new(general->reader->arena, metric);
}

static const char *scalar_text(Arena *arena, const Json *node) {
    if (json_is_huge(node)) {
        return "[very long text]";
    }
    return json_type(node) == JSON_NULL ? "null" : json_scalar_text(arena, node);
}

static const char *numbers_text(General *general, const Json *list) {
    Arena *scratch = general->reader->scratch;
    if (json_count(list) > MOST_SPELLED_NUMBERS) {
        return text_format(scratch, "%s values", number_count(scratch, json_count(list)));
    }
    const Unit *unit = general_unit(general, list);
    bool is_in_seconds = key_unit_is_time(unit) && unit->times > 1;
    JsonNumbers numbers = json_numbers(list);
    Buffer text = buffer_new(scratch);
    for (size_t i = 0; i < numbers.count; i++) {
        double number = key_unit_convert(unit, numbers.items[i]);
        number /= is_in_seconds ? MS_PER_SECOND : 1;
        buffer_format(&text, "%s%s", i > 0 ? "; " : "", number_setting(scratch, number));
    }
    if (unit) {
        buffer_format(&text, NO_BREAK_SPACE "%s", is_in_seconds ? "s" : unit->symbol);
    }
    return buffer_text(&text);
}

static const char *list_text(Arena *arena, const Json *list) {
    Buffer text = buffer_new(arena);
    for (size_t i = 0; i < json_count(list) && text.size <= LONGEST_TEXT; i++) {
        buffer_format(&text, "%s%s", i > 0 ? "; " : "", scalar_text(arena, json_peek_at(list, i)));
    }
    return buffer_text(&text);
}

static const char *text_of(General *general, const Json *node) {
    Arena *scratch = general->reader->scratch;
    if (json_type(node) < JSON_ARRAY) {
        return scalar_text(scratch, node);
    }
    if (json_count(node) == 0) {
        return "(empty)";
    }
    return cell_is_distribution(general, node) ? numbers_text(general, node)
                                               : list_text(scratch, node);
}

ListingCell cell_of(General *general, const Json *holder, const Json *node) {
    Reader *reader = general->reader;
    size_t count = json_count(node);
    if (!cell_fits(node)) {
        return (ListingCell){.text = text_format(reader->arena, "%s item%s",
                                                 number_count(reader->scratch, count),
                                                 count == 1 ? "" : "s")};
    }
    json_mark_read(node);
    const Json *single = count == 1 ? json_peek_at(node, 0) : node;
    if (json_type(single) == JSON_NULL) {
        return (ListingCell){0};
    }
    if (!is_quantity(general, single)) {
        return (ListingCell){
            .text = text_shortened(reader->arena, text_of(general, node), LONGEST_TEXT)};
    }
    Reading number = {.metric = cell_metric(general, holder, node), .stat = "value"};
    number.value = key_unit_convert(general_unit(general, node), json_number(single));
    number.pointer = json_pointer(reader->arena, single);
    return (ListingCell){.number = number};
}

void cell_add_series(General *general, Population *part, const Metric *metric, const Unit *unit,
                     JsonNumbers numbers, const char *pointer) {
    Reader *reader = general->reader;
    Series *series = population_add_unordered(reader->arena, part, metric, numbers.count);
    series->pointer = text_copy(reader->arena, pointer);
    series->count = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        series->values[series->count] = key_unit_convert(unit, numbers.items[i]);
        series->count += isfinite(series->values[series->count]) != 0;
    }
    if (series->count == numbers.count) {
        return;
    }
    Caveat caveat = {.type = &CAVEAT_VALUES_MISSING,
                     .arguments = {metric->title,
                                   number_count(reader->scratch, numbers.count - series->count),
                                   number_count(reader->scratch, numbers.count)},
                     .pointer = pointer};
    caveat.metrics = metric->key;
    reader_warn(reader, part, caveat);
    part->series.count -= series->count == 0;
}
