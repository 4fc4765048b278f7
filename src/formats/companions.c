/* Files that lie beside results and are none themselves: configurations, prompts, aggregates. */
#include "base/text.h"
#include "caveats/console.h"
#include "caveats/grouping.h"
#include "formats/console/console.h"
#include "formats/passes.h"
#include "formats/settings/settings.h"

#include <string.h>

#define SIDE_WORDS                                                                                 \
    "metadata meta config configs configuration settings params parameters args env environment "  \
    "manifest info setup hardware"

enum {
    LARGEST_SIDE_FILE = 256 * 1024,
    DEEPEST_RESULT = 4
};

static const inquest_format SIDE_FILE = {"side-file", "side file", "Settings beside results."};
static const inquest_format AGGREGATE = {"aggregate", "statistics over runs",
                                         "A harness's statistics over its repeats."};

static bool is_aggregate(const Input *input) {
    const CsvTable *table = csv_table_at(input->csv, 0);
    return json_has(input_root(input), "metadata/aggregation_type") ||
           (table && csv_column_find(table, "metric") == 0 &&
            csv_column_find(table, "t_critical") != CSV_NO_COLUMN);
}

/* AIPerf's prompts, and its readings of the server and the GPUs. */
static bool lends_nothing(const Input *input) {
    const char *name = text_base_name(input->name);
    return json_has(json_peek_at(json_peek(input_root(input), "data"), 0), "payloads") ||
           strstr(name, "server_metrics") || strstr(name, "gpu_telemetry");
}

static bool holds_results(const Json *node, size_t depth) {
    if (json_type(node) == JSON_NUMBER) {
        return json_key(node) && !setting_field(json_key(node)) &&
               !setting_is_incidental(json_key(node)) && setting_is_result(json_key(node), 0);
    }
    bool holds = false;
    for (size_t i = 0; depth < DEEPEST_RESULT && i < json_count(node) && !holds; i++) {
        holds = holds_results(json_peek_at(node, i), depth + 1);
    }
    return holds;
}

static bool names_system(const Json *root) {
    for (size_t i = 0; i < json_count(root); i++) {
        const char *field = setting_field(json_key(json_peek_at(root, i)));
        if (field && text_is_one_of(field, FIELD_MODEL " " FIELD_ENGINE " " FIELD_HARDWARE
                                                       " tensor_parallel")) {
            return true;
        }
    }
    return false;
}

SourceUse companion_use(const Reader *reader) {
    const Input *input = reader->input;
    const Json *root = input_root(input);
    if (is_aggregate(input)) {
        return SOURCE_AGGREGATE;
    }
    Words words = words_of(text_base_name(input->name));
    bool is_small_object = input_document_count(input) == 1 && json_type(root) == JSON_OBJECT &&
                           reader->source->size <= LARGEST_SIDE_FILE;
    bool describes = is_small_object && (words_include(&words, SIDE_WORDS) ||
                                         (names_system(root) && !holds_results(root, 0)));
    return describes || lends_nothing(input) || console_is_write_up(input) ? SOURCE_SIDE_FILE
                                                                           : SOURCE_RESULTS;
}

bool companion_is_no_result(Arena *arena, const char *name) {
    const char *base = text_lower(arena, text_base_name(name));
    return text_ends_with(base, ".log") || text_ends_with(base, ".log.gz") ||
           text_starts_with(base, "readme") || text_starts_with(base, "license");
}

static const char *folder_key(Arena *arena, const Source *source, const char *end) {
    return text_format(arena, "%d %.*s", source->role, (int)(end - source->name), source->name);
}

static void enter(Arena *arena, Map *map, const char *key, Source *source) {
    SourceList *list = map_get(map, key);
    if (!list) {
        list = ARENA_NEW(arena, SourceList);
        map_put(arena, map, key, list);
    }
    LIST_PUSH(arena, list, source);
}

Neighbours neighbours_find(Arena *arena, const Model *model) {
    Neighbours neighbours = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        Source *source = model->sources.items[i];
        if (source->populations.count == 0 ||
            source->populations.items[0]->kind != POPULATION_RUN) {
            continue;
        }
        const char *base = text_base_name(source->name);
        enter(arena, &neighbours.beside, folder_key(arena, source, base), source);
        for (const char *end = source->name; end <= base; end += strcspn(end, "/") + 1) {
            enter(arena, &neighbours.below, folder_key(arena, source, end), source);
        }
    }
    return neighbours;
}

/* The words of a file's name that could name a result too: " tp2 " of "tp2.config.json". */
static const char *own_words(Arena *arena, const char *name) {
    Words words = words_of(text_base_name(name));
    Buffer own = buffer_new(arena);
    for (size_t i = 0; i < words.count; i++) {
        if (!text_is_one_of(words.items[i], SIDE_WORDS " json jsonl csv gz")) {
            buffer_format(&own, " %s", words.items[i]);
        }
    }
    return text_format(arena, "%s ", buffer_text(&own));
}

/* Those that its name picks out, or else all. */
static SourceList addressed(Arena *arena, const Source *side_file, SourceList all) {
    const char *own = own_words(arena, side_file->name);
    SourceList named = {0};
    for (size_t i = 0; i < all.count && !text_is_blank(own); i++) {
        if (strstr(own_words(arena, all.items[i]->name), own)) {
            LIST_PUSH(arena, &named, all.items[i]);
        }
    }
    return named.count > 0 ? named : all;
}

/* The runs beside it, or else below it. An aggregate has a folder of its own beside its runs'. */
static SourceList borrowers_of(Arena *arena, const Source *source, const Neighbours *neighbours) {
    const char *end = text_base_name(source->name);
    const SourceList *found = map_get(&neighbours->beside, folder_key(arena, source, end));
    found = found ? found : map_get(&neighbours->below, folder_key(arena, source, end));
    if (!found && source->use == SOURCE_AGGREGATE && end > source->name) {
        const char *folder = text_copy_size(arena, source->name, (size_t)(end - 1 - source->name));
        end = source->name + (text_base_name(folder) - folder);
        found = map_get(&neighbours->below, folder_key(arena, source, end));
    }
    return found ? addressed(arena, source, *found) : (SourceList){0};
}

/* What a run says of its own requests and load stands. */
static void lend(Reader *reader, const Population *sheet, Source *borrower) {
    Population *first = borrower->populations.items[0];
    for (size_t i = 0; i < sheet->facts.count; i++) {
        Fact fact = sheet->facts.items[i];
        fact.origin = FACT_FROM_SIDE_FILE;
        fact.lender = reader->source;
        const Fact *own =
            population_fact(first, fact.kind == FACT_WORKLOAD ? FIELD_WORKLOAD : fact.field);
        if (!own || own->origin != FACT_RECORDED || fact.kind == FACT_SYSTEM) {
            model_add_fact(reader->model, borrower, NULL, fact);
        }
    }
    if (borrower->populations.count == 1 && first->labels.count == 0) {
        first->labels = sheet->labels;
    }
    for (size_t i = 0; i < reader->source->caveats.count; i++) {
        LIST_PUSH(reader->arena, &borrower->caveats, reader->source->caveats.items[i]);
    }
}

static void read_side_file(Reader *reader, SourceList borrowers) {
    Population sheet = {.source = reader->source};
    if (!lends_nothing(reader->input)) {
        settings_sweep(reader, &sheet, input_root(reader->input), (Sweeping){0});
        strays_quote(reader);
    }
    for (size_t i = 0; i < borrowers.count; i++) {
        lend(reader, &sheet, borrowers.items[i]);
    }
}

bool companion_read(Reader *reader, const Neighbours *neighbours) {
    Source *source = reader->source;
    SourceList borrowers = borrowers_of(reader->scratch, source, neighbours);
    if (borrowers.count == 0) {
        return false;
    }
    source->format = source->use == SOURCE_AGGREGATE ? &AGGREGATE : &SIDE_FILE;
    if (source->use == SOURCE_AGGREGATE) {
        model_add_caveat(reader->model, borrowers.items[0], NULL,
                         (Caveat){.type = &CAVEAT_AGGREGATE,
                                  .arguments = {source->name},
                                  .metrics = METRIC_REQUESTS.key});
    } else if (reader->input->transcript) {
        model_add_caveat(reader->model, borrowers.items[0], NULL,
                         (Caveat){.type = &CAVEAT_WRITE_UP_BESIDE,
                                  .arguments = {source->name},
                                  .metrics = METRIC_REQUESTS.key});
    } else {
        read_side_file(reader, borrowers);
    }
    for (size_t i = 0; i < borrowers.count; i++) {
        LIST_PUSH(reader->arena, &borrowers.items[i]->companions, source);
    }
    survey_fields(reader);
    return true;
}
