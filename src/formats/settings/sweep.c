/* Every setting that a JSON object holds, known or not. */
#include "base/number.h"
#include "base/text.h"
#include "formats/settings/settings.h"
#include "input/private/kinds.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST = 4,
    MOST_ITEMS = 8,
    MOST_SETTINGS = 2000
};

/* Their keys say enough alone. */
#define WRAPPERS                                                                                   \
    "config configuration args arguments metadata meta labels tags settings params parameters "    \
    "options flags info extras vllm sglang aiperf engine server"
#define NO_SETTINGS                                                                                \
    "metrics results result stats statistics summary states methodology distribution output"

typedef struct Sweep {
    Settings settings;
    Sweeping sweeping;
} Sweep;

static void visit(Sweep *sweep, const Json *member, const char *prefix, size_t depth);

static const char *joined(Arena *arena, const char *prefix, const char *key) {
    return prefix ? text_format(arena, "%s %s", prefix, key) : key;
}

/* The variables that tune an engine. Their values are withheld, but still tell runs apart. */
static void visit_variables(Sweep *sweep, const Json *object) {
    for (size_t i = 0; i < json_count(object) && i < MOST_SETTINGS; i++) {
        Entry entry = entry_of_json(sweep->settings.reader->scratch, json_peek_at(object, i));
        if (entry.text && name_tunes_engine(entry.label)) {
            settings_keep(&sweep->settings, &entry);
        }
    }
}

static void visit_object(Sweep *sweep, const Json *object, const char *prefix, size_t depth) {
    Words words = words_of(json_key(object));
    const char *last = words_from_end(&words, 0);
    if (text_is_one_of(last, "env environment")) {
        visit_variables(sweep, object);
        return;
    }
    if (depth >= DEEPEST || text_is_one_of(last, NO_SETTINGS) ||
        words_include(&words, "log logging warmup artifacts telemetry headers")) {
        return;
    }
    if (!text_is_one_of(last, WRAPPERS)) {
        prefix = joined(sweep->settings.reader->scratch, prefix, json_key(object));
    }
    for (size_t i = 0; i < json_count(object); i++) {
        visit(sweep, json_peek_at(object, i), prefix, depth + 1);
    }
}

/* NULL unless it is a short list of single values. */
static const char *list_text(Arena *arena, const Json *list) {
    TextList items = {0};
    for (size_t i = 0; i < json_count(list) && json_count(list) <= MOST_ITEMS; i++) {
        Entry item = entry_of_json(arena, json_peek_at(list, i));
        if (!item.text) {
            return NULL;
        }
        LIST_PUSH(arena, &items, item.text);
    }
    return items.count > 0 ? text_list_join(arena, &items, ", ") : NULL;
}

/* "gpu" and "name" are "gpu name", and "client" and "concurrency" just "concurrency". */
static bool take_known(Sweep *sweep, Entry entry, const char *prefix) {
    if (sweep->sweeping.is_options) {
        return false;
    }
    if (settings_take(&sweep->settings, &entry)) {
        return true;
    }
    entry.label = json_key(entry.node);
    return prefix && !text_is_one_of(entry.label, "name version backend time") &&
           settings_take(&sweep->settings, &entry);
}

static void visit(Sweep *sweep, const Json *member, const char *prefix, size_t depth) {
    Arena *arena = sweep->settings.reader->scratch;
    if (json_type(member) == JSON_OBJECT) {
        visit_object(sweep, member, prefix, depth);
        return;
    }
    if ((json_was_read(member) && !sweep->sweeping.is_shared) ||
        name_caveat_word(json_key(member)) || sweep->settings.fields.count >= MOST_SETTINGS) {
        return;
    }
    Entry entry = entry_of_json(arena, member);
    entry.label = joined(arena, prefix, entry.label);
    if (json_type(member) == JSON_ARRAY) {
        entry.text = sweep->sweeping.is_options || depth > 0 ? list_text(arena, member) : NULL;
    } else if (entry.text && take_known(sweep, entry, prefix)) {
        return;
    }
    bool may_be_result = json_type(member) == JSON_NUMBER && !sweep->sweeping.is_options;
    if (entry.text && !strstr(entry.text, "://") && !setting_is_incidental(entry.label) &&
        !(may_be_result && setting_is_result(entry.label, json_number(member)))) {
        settings_keep(&sweep->settings, &entry);
    }
}

static void add_length(Settings *settings, const char *field, double length) {
    const char *text = isnan(length) ? NULL : number_exact(settings->reader->scratch, length);
    settings_add(settings, field, FACT_WORKLOAD, text, NULL);
}

void settings_sweep(Reader *reader, Population *run, const Json *object, Sweeping sweeping) {
    Sweep sweep = {settings_new(reader, run), sweeping};
    Settings *settings = &sweep.settings;
    settings->is_detail = true;
    for (size_t i = 0; json_type(object) == JSON_OBJECT && i < json_count(object); i++) {
        const Json *member = json_peek_at(object, i);
        settings->is_detail |= text_equal(json_key(member), sweeping.before);
        visit(&sweep, member, sweeping.prefix, 0);
        settings->is_detail &= !text_equal(json_key(member), sweeping.after);
    }
    settings->is_detail = false;
    settings_add(settings, FIELD_WORKLOAD, FACT_WORKLOAD, settings->asked.dataset,
                 settings->asked.pointer);
    add_length(settings, "input_length", settings->asked.input_length);
    add_length(settings, "output_length", settings->asked.output_length);
}
