/* Every number that a file states, whether or not its reader has a use for it. A record among like
 * records is a subject, and the keys below it name the measure. */
#include "analysis/write_up/evidence.h"
#include "base/text.h"
#include "input/input.h"
#include "input/numeral.h"
#include "input/transcript.h"

#include <math.h>
#include <string.h>

enum {
    MOST_RECORDS = 2000, /* a longer list holds samples, not results */
    MOST_LISTED_NUMBERS = 16,
    LONGEST_LABEL = 80
};

typedef struct Walk {
    Gathering *gathering;
    Evidence *evidence;
    Arena *scratch;
    const Source *source;
    Map measures; /* by name */
} Walk;

typedef struct Record Record;

/* It becomes a subject when its first number is found. */
struct Record {
    const Record *outer;
    const char *pointer;
    const Json *node; /* NULL for a table's row */
    Subject *subject;
};

static void add_json_labels(Walk *walk, Subject *subject, const Json *object) {
    for (size_t i = 0; json_type(object) == JSON_OBJECT && i < json_count(object); i++) {
        const Json *member = json_peek_at(object, i);
        const char *text = json_string(member);
        if (text && strlen(text) <= LONGEST_LABEL) {
            subject_add_words(walk->evidence, subject, text);
        }
    }
}

static Subject *subject_of(Walk *walk, Record *record) {
    if (record->subject) {
        return record->subject;
    }
    Evidence *evidence = walk->evidence;
    Arena *arena = evidence->arena;
    const char *file = walk->source->name;
    const char *name =
        *record->pointer ? text_format(arena, "%s at %s", file, record->pointer) : file;
    Subject *subject = record->subject = evidence_add_subject(evidence, name, walk->source);
    subject_add_words(evidence, subject, file);
    subject_add_words(evidence, subject, record->pointer);
    const char *last = text_base_name(record->pointer);
    const char *holders = text_copy_size(arena, record->pointer, (size_t)(last - record->pointer));
    subject_place(evidence, subject, (const char *[AXIS_REPEAT]){NULL, file, holders, last});
    for (const Record *holder = record; holder; holder = holder->outer) {
        add_json_labels(walk, subject, holder->node);
    }
    map_put(arena, &walk->gathering->subjects_by_place,
            place_key(arena, walk->source, record->pointer), subject);
    return subject;
}

static Measure *measure_named(Walk *walk, const char *name) {
    Measure *measure = map_get(&walk->measures, name);
    if (!measure) {
        const char *last = text_base_name(name);
        const TextUnit *unit = unit_named_in(last);
        unit = unit || last == name ? unit : unit_named_in(text_spaced(walk->scratch, name));
        measure = evidence_measure(walk->evidence, name, NULL, NULL, unit);
        map_put(walk->scratch, &walk->measures, name, measure);
    }
    return measure;
}

/* The value that a reader made of the same number, without saying where it stands. */
static const Value *value_alike(const Subject *subject, const Measure *measure, double number) {
    for (size_t i = 0; subject->group && i < subject->data.count; i++) {
        const Datum *datum = subject->data.items[i];
        if (datum->number == number && datum->value &&
            (datum->measure->gist.topics & measure->gist.topics) &&
            text_equal(datum->measure->stat, measure->stat)) {
            return datum->value;
        }
    }
    return NULL;
}

static void add_number(Walk *walk, Record *record, const char *name, const char *pointer,
                       double number) {
    Evidence *evidence = walk->evidence;
    Gathering *gathering = walk->gathering;
    const char *key = place_key(walk->scratch, walk->source, pointer);
    if (!isfinite(number) || map_get(&gathering->taken, key)) {
        return;
    }
    Subject *subject = subject_of(walk, record);
    Measure *measure = measure_named(walk, name);
    const Value *value = map_get(&gathering->values_by_place, key);
    if (value) {
        map_put(evidence->arena, &gathering->taken, text_copy(evidence->arena, key), subject);
    }
    value = value ? value : value_alike(subject, measure, number);
    if (!subject->group) {
        subject_add_load(evidence, subject, measure, number);
    }
    evidence_add(evidence,
                 (Datum){subject, measure, number, STANDING_STATED, value, .source = walk->source,
                         .pointer = text_copy(evidence->arena, pointer)});
}

static Subject *run_at(const Walk *walk, const char *pointer) {
    return map_get(&walk->gathering->subjects_by_place,
                   place_key(walk->scratch, walk->source, pointer));
}

static bool has_same_keys(const Json *a, const Json *b) {
    size_t shared = 0;
    size_t count = json_count(a) < MOST_LISTED_NUMBERS ? json_count(a) : MOST_LISTED_NUMBERS;
    for (size_t i = 0; json_type(a) == JSON_OBJECT && i < count; i++) {
        shared += json_type(b) == JSON_OBJECT && json_has(b, json_key(json_peek_at(a, i)));
    }
    return shared * 2 > count;
}

/* {"vllm": {…}, "sglang": {…}} holds two records. {"ttft": {…}, "e2e": {…}} holds none. */
static bool is_keyed_record(const Walk *walk, const Json *holder, size_t index) {
    const Json *member = json_peek_at(holder, index);
    if (!has_same_keys(member, json_peek_at(holder, index + 1)) &&
        (index == 0 || !has_same_keys(member, json_peek_at(holder, index - 1)))) {
        return false;
    }
    Gist gist = gist_of_name(walk->scratch, json_key(member));
    return gist.loads.count > 0 ||
           (!(gist.topics & TOPICS_OF_METRIC) && !unit_named_in(json_key(member)));
}

static bool holds_samples(const Record *record, const Json *list) {
    size_t count = json_count(list);
    const Group *group = record->subject ? record->subject->group : NULL;
    return (group && group->populations.items[0]->row_count > 0 && count > 1) ||
           count > (json_is_number_array(list) ? MOST_LISTED_NUMBERS : MOST_RECORDS);
}

static void visit(Walk *walk, Record *record, const Json *node, const char *name);

static void visit_child(Walk *walk, Record *record, const Json *holder, size_t index,
                        const char *name) {
    const Json *child = json_peek_at(holder, index);
    const char *key = json_key(child);
    if (json_type(child) == JSON_OBJECT) {
        Record inner = {record, json_pointer(walk->scratch, child), child, NULL};
        inner.subject = run_at(walk, inner.pointer);
        bool is_in_run = record->subject && record->subject->group;
        if (inner.subject || (!is_in_run && (!key || is_keyed_record(walk, holder, index)))) {
            visit(walk, &inner, child, "");
            return;
        }
    }
    key = key ? key : text_format(walk->scratch, "%zu", index);
    visit(walk, record, child, *name ? text_format(walk->scratch, "%s/%s", name, key) : key);
}

static void visit(Walk *walk, Record *record, const Json *node, const char *name) {
    if (json_type(node) < JSON_ARRAY && json_is_number(node)) {
        add_number(walk, record, name, json_pointer(walk->scratch, node), json_number(node));
    }
    if (json_type(node) == JSON_ARRAY && holds_samples(record, node)) {
        return;
    }
    for (size_t i = 0; i < json_count(node); i++) {
        visit_child(walk, record, node, i, name);
    }
}

static void visit_row(Walk *walk, const CsvTable *table, size_t row) {
    Record record = {.pointer = text_format(walk->scratch, "/line/%zu", csv_line(table, row))};
    record.subject = run_at(walk, record.pointer);
    for (size_t column = 0; column < csv_column_count(table); column++) {
        if (csv_is_number(table, row, column)) {
            add_number(walk, &record, csv_column_name(table, column),
                       csv_pointer(walk->scratch, table, row, column),
                       csv_number(table, row, column));
        }
    }
    for (size_t column = 0; record.subject && column < csv_column_count(table); column++) {
        const char *text = csv_text(table, row, column);
        if (text && strlen(text) <= LONGEST_LABEL) {
            subject_add_words(walk->evidence, record.subject, text);
        }
    }
}

static bool has_requests(const Source *source) {
    for (size_t i = 0; i < source->populations.count; i++) {
        if (source->populations.items[i]->row_count > 0) {
            return true;
        }
    }
    return false;
}

static void visit_tables(Walk *walk, const Csv *csv) {
    for (size_t i = 0; csv_table_at(csv, i) && !has_requests(walk->source); i++) {
        const CsvTable *table = csv_table_at(csv, i);
        size_t count = csv_row_count(table);
        for (size_t row = 0; count <= MOST_RECORDS && row < count; row++) {
            visit_row(walk, table, row);
        }
    }
}

/* A printed "label: number" belongs to the run that began last. */
static void visit_lines(Walk *walk, const Transcript *transcript) {
    Record record = {0};
    for (size_t i = 0; transcript && i < transcript->lines.count; i++) {
        const Line *line = &transcript->lines.items[i];
        Subject *run = run_at(walk, transcript_pointer(walk->scratch, line, NULL));
        record.subject = run ? run : record.subject;
        const char *colon = strrchr(line->text, ':');
        if (!record.subject || !colon || colon - line->text > LONGEST_LABEL) {
            continue;
        }
        const char *label = text_copy_size(walk->scratch, line->text, (size_t)(colon - line->text));
        const char *digits = text_trimmed(walk->scratch, colon + 1);
        Decimal number;
        if (numeral_parse(digits, strlen(digits), MARK_POINT, &number) == NUMERAL_NUMBER) {
            add_number(walk, &record, label, transcript_pointer(walk->scratch, line, label),
                       number.value);
        }
    }
}

void gather_stated(Gathering *gathering, const Source *source) {
    Arena *scratch = arena_child(gathering->evidence->arena);
    Walk walk = {gathering, gathering->evidence, scratch, source, {0}};
    /* As its reader saw it, so that no private text or key can reach a quote. */
    const Model *model = gathering->analysis->model;
    const Input *input = model->parse_again(scratch, model, source);
    Record whole = {.pointer = "", .subject = run_at(&walk, "")};
    whole.node = input_document_count(input) > 1 ? input->all_documents : input_root(input);
    visit(&walk, &whole, whole.node, "");
    visit_tables(&walk, input->csv);
    visit_lines(&walk, input->transcript);
    arena_release(scratch);
}
