/* Identity and limits: what was measured, with what was not recorded written out. */
#include "base/date.h"
#include "base/text.h"
#include "report/notes.h"
#include "report/parts.h"
#include "report/setups.h"
#include "report/table.h"

#include <string.h>

/* What fits the first page. The table of settings and the later notes give the rest. */
enum {
    MAX_VERSIONS = 3,
    MAX_HOLDERS = 3,
    LIMITS_BUDGET = 700 /* bytes */,
    MAX_IDENTITY_NOTES = 8,
    MAX_SETTING_ROWS = 200
};

/* One value of a field, and who has it. */
typedef struct Version {
    const Fact *fact; /* NULL: not recorded */
    TextList holders;
} Version;

typedef struct Field {
    const char *name;
    LIST(Version *) versions;
    Map by_value;
} Field;

static bool has_several_sources(const Composer *composer) {
    const Model *model = composer->analysis->model;
    return model->sources.count > 1 && role_is_data(model->sources.items[1]->role);
}

static const char *holder_name(const Composer *composer, const Population *population) {
    const Label *study = labels_find(population->labels, "study");
    const Campaign *campaign = composer->analysis->campaign;
    const Run *run = campaign_run(campaign, population);
    if (population->source->role != INQUEST_ROLE_INPUT) {
        return role_name(population->source->role);
    }
    if (run && !study) {
        return campaign->setups.count > 1 ? run->setup->system : NULL;
    }
    if (has_several_sources(composer)) {
        return population->source->name;
    }
    return study ? study->text : population->title;
}

static void field_add(Arena *arena, Field *field, const Fact *fact, const char *holder) {
    const char *key = fact ? text_format(arena, "%d %s", fact->origin, fact->value) : "";
    Version *version = map_get(&field->by_value, key);
    if (!version) {
        version = ARENA_NEW(arena, Version);
        version->fact = fact;
        map_put(arena, &field->by_value, key, version);
        LIST_PUSH(arena, &field->versions, version);
    }
    bool says_it = fact && text_equal(holder, fact->value);
    if (holder && !says_it && version->holders.count <= MAX_HOLDERS) {
        text_list_add_once(arena, &version->holders, holder);
    }
}

/* A declared fact stands beside a recorded one that differs, never in its place. */
static void add_population(const Composer *composer, Field *field, const Population *population) {
    const Fact *fact = population_fact(population, field->name);
    bool is_shared = setups_are_several(composer) && text_equal(field->name, FIELD_WORKLOAD);
    field_add(composer->arena, field, fact, is_shared ? NULL : holder_name(composer, population));
    const FactList *facts = &population->source->facts;
    for (size_t i = 0; fact && i < facts->count; i++) {
        const Fact *other = &facts->items[i];
        if (other->origin == FACT_DECLARED && text_equal(other->field, field->name) &&
            !text_equal(other->value, fact->value)) {
            field_add(composer->arena, field, other, NULL);
        }
    }
}

/* A summary speaks through its records, and a lone observation only where it has the field. */
static bool speaks_of(const Campaign *campaign, const Population *population, const char *field) {
    if (population->kind == POPULATION_OBSERVATION) {
        return population_fact(population, field) != NULL;
    }
    const Run *run = campaign_run(campaign, population);
    return population->kind != POPULATION_RUN || (run && !run->setup->is_hidden);
}

static Field gather_field(const Composer *composer, const char *name) {
    const Model *model = composer->analysis->model;
    Field field = {.name = name};
    for (size_t i = 0; i < model->sources.count; i++) {
        Source *source = model->sources.items[i];
        bool is_spoken_for = !source_has_results(source);
        for (size_t k = 0; k < source->populations.count; k++) {
            const Population *population = source->populations.items[k];
            bool speaks = speaks_of(composer->analysis->campaign, population, name);
            is_spoken_for |= speaks || population->kind == POPULATION_RUN;
            if (speaks) {
                add_population(composer, &field, population);
            }
        }
        if (!is_spoken_for) {
            add_population(composer, &field, &(Population){.source = source});
        }
    }
    return field;
}

static const char *holders_phrase(Arena *arena, const Version *version) {
    TextList shown = version->holders;
    if (shown.count <= MAX_HOLDERS) {
        return text_list_join(arena, &shown, ", ");
    }
    return text_format(arena, "%s and others", shown.items[0]);
}

static void add_version(Composer *composer, Node *parent, const Version *version,
                        bool names_holders) {
    static const char *const ORIGINS[] = {[FACT_RECORDED] = NULL,
                                          [FACT_INFERRED] = "inferred, not recorded",
                                          [FACT_FROM_SIDE_FILE] = "from a side file",
                                          [FACT_DECLARED] = "declared by the author"};
    TextList asides = {0};
    if (version->fact) {
        prose(composer, parent, "{text}", version->fact->value);
    } else {
        node_add_leaf(composer->arena, parent, NODE_MISSING, "not recorded")->target =
            "not recorded";
    }
    if (version->fact && ORIGINS[version->fact->origin]) {
        LIST_PUSH(composer->arena, &asides, ORIGINS[version->fact->origin]);
    }
    if (names_holders && version->holders.count > 0) {
        LIST_PUSH(composer->arena, &asides, holders_phrase(composer->arena, version));
    }
    if (asides.count > 0) {
        prose(composer, parent, " ({text})", text_list_join(composer->arena, &asides, ": "));
    }
}

/* Several recorded days read better as a span. False when the dates are not all such. */
static bool add_span_of_days(Composer *composer, Node *parent, const Field *field) {
    const char *first = NULL;
    const char *last = NULL;
    for (size_t i = 0; i < field->versions.count; i++) {
        const Fact *fact = field->versions.items[i]->fact;
        if (!fact || fact->origin != FACT_RECORDED || !date_starts_with_day(fact->value)) {
            return false;
        }
        const char *day = text_copy_size(composer->arena, fact->value, DATE_DAY_LENGTH);
        first = !first || strcmp(day, first) < 0 ? day : first;
        last = !last || strcmp(day, last) > 0 ? day : last;
    }
    prose(composer, parent, text_equal(first, last) ? "{text}" : "{text} to {text}", first, last);
    return true;
}

static size_t count_recorded_versions(const Field *field) {
    size_t count = 0;
    for (size_t i = 0; i < field->versions.count; i++) {
        count += field->versions.items[i]->fact && field->versions.items[i]->holders.count > 0;
    }
    return count;
}

/* A fact that is a whole sentence ends in a full stop, which no semicolon should follow. */
static const char *separator_after(const Node *parent) {
    const char *text = parent->last->text;
    return text && text_ends_with(text, ".") ? " · " : "; ";
}

static void add_versions(Composer *composer, Node *parent, const Field *field, size_t limit) {
    size_t count = field->versions.count;
    bool has_rivals =
        count_recorded_versions(field) > 1 && (count <= limit || limit > MAX_VERSIONS);
    for (size_t i = 0; i < count && i < limit; i++) {
        const Version *version = field->versions.items[i];
        prose(composer, parent, i > 0 ? separator_after(parent) : "");
        add_version(composer, parent, version, version->fact ? has_rivals : count > 1);
    }
    if (count > limit) {
        prose(composer, parent, "; and {count} more", count - limit);
    }
}

static Node *add_term(Composer *composer, Node *facts, const char *term) {
    node_add_text(composer->arena, node_add(composer->arena, facts, NODE_TERM), term);
    return node_add(composer->arena, facts, NODE_DEFINITION);
}

static void add_measured_lengths(Composer *composer, Node *definition) {
    Field lengths = gather_field(composer, FIELD_LENGTHS);
    if (lengths.versions.count == 1 && lengths.versions.items[0]->fact) {
        prose(composer, definition, "; the requests have {text}",
              lengths.versions.items[0]->fact->value);
    }
}

/* Where the load varies, the findings and tables name each level. */
static void add_common_load(Composer *composer, Node *facts) {
    const Campaign *campaign = composer->analysis->campaign;
    Labels load = campaign->cells.count > 0 ? campaign->cells.items[0]->load : (Labels){0};
    load = labels_without(composer->arena, load, FACTOR_DEPTH);
    if (load.count > 0 && campaign->varying_loads.count == 0) {
        prose(composer, add_term(composer, facts, "Load"), "{text}",
              labels_phrase(composer->arena, load));
    }
}

static void add_left_out(Composer *composer, Node *facts) {
    const Analysis *analysis = composer->analysis;
    size_t unreadable = 0;
    for (size_t i = 0; i < analysis->model->unreadable.count; i++) {
        unreadable += !analysis->model->unreadable.items[i].is_no_result;
    }
    if (unreadable > 0) {
        Node *definition = add_term(composer, facts, "Left out");
        prose(composer, definition, "{counted} that could not be read", unreadable, "file");
        for (size_t i = 0, named = 0; i < analysis->model->unreadable.count && named < MAX_HOLDERS;
             i++) {
            const Unreadable *file = &analysis->model->unreadable.items[i];
            if (!file->is_no_result) {
                prose(composer, definition, named++ > 0 ? ", {code}" : ": {code}", file->name);
            }
        }
        prose(composer, definition, unreadable > MAX_HOLDERS ? " and others" : "");
    }
    if (analysis->options->hide.count > 0) {
        prose(composer, add_term(composer, facts, "Hidden"), "{text}, as was asked",
              text_list_join(composer->arena, &analysis->options->hide, " and "));
    }
}

static void add_facts(Composer *composer, Node *section) {
    Node *facts = node_add(composer->arena, section, NODE_FACTS);
    for (size_t i = 0; identity_field_at(i); i++) {
        Field field = gather_field(composer, identity_field_at(i));
        if (setups_table_shows(composer, field.name)) {
            continue;
        }
        Node *definition = add_term(composer, facts, field_title(composer->arena, field.name));
        bool is_dates = text_equal(field.name, FIELD_DATE) && field.versions.count > 1;
        if (!is_dates || !add_span_of_days(composer, definition, &field)) {
            add_versions(composer, definition, &field, MAX_VERSIONS);
        }
        bool is_unrecorded = field.versions.count == 1 && !field.versions.items[0]->fact;
        if (is_unrecorded && text_equal(field.name, FIELD_WORKLOAD)) {
            add_measured_lengths(composer, definition);
        }
    }
    add_common_load(composer, facts);
    if (setups_are_several(composer)) {
        setups_explain(composer, add_term(composer, facts, "Set-ups"));
    }
    audit_compose_counts(composer, add_term(composer, facts, "Audit"));
    add_left_out(composer, facts);
}

/* Identity limits, and as many as fit of the limits that hold for every number. */
static void cite_limits(Composer *composer, Node *section) {
    size_t spent = 0;
    size_t identity_notes = 0;
    for (size_t i = 0; i < composer->analysis->notes.count; i++) {
        const NoteUse *use = &composer->notes[i];
        bool is_shown = use->caveat->kind != CAVEAT_LIMIT && identity_notes++ < MAX_IDENTITY_NOTES;
        if (use->caveat->kind == CAVEAT_LIMIT && use->is_general) {
            spent += strlen(use->note.text);
            is_shown = spent <= LIMITS_BUDGET;
        }
        if (is_shown) {
            compose_cite_caveat(composer, section, use->caveat);
        }
    }
}

/* So that a reader of the first page alone knows how far to trust the findings. */
static void cite_gravest_of_findings(Composer *composer, Node *section) {
    size_t spent = 0;
    for (const Node *node = composer->findings; node;
         node = node_following(node, composer->findings)) {
        CaveatList cited = notes_of_block(composer, node);
        if (cited.count > 0 && caveat_severity(cited.items[0]) == SEVERITY_SERIOUS &&
            spent < LIMITS_BUDGET) {
            spent += strlen(cited.items[0]->text);
            compose_cite_caveat(composer, section, cited.items[0]);
        }
    }
}

void part_identity(Composer *composer, Node *parent) {
    Node *section = compose_fixed_section(composer, parent, "identity", "Identity and limits");
    section->role = SECTION_IDENTITY;
    add_facts(composer, section);
    setups_add_table(composer, section);
    cite_limits(composer, section);
    cite_gravest_of_findings(composer, section);
}

static bool is_identity_field(const char *name) {
    for (size_t i = 0; identity_field_at(i); i++) {
        if (text_equal(name, identity_field_at(i))) {
            return true;
        }
    }
    return false;
}

static void collect_field_names(Arena *arena, TextList *names, const FactList *facts) {
    for (size_t i = 0; i < facts->count && names->count < MAX_SETTING_ROWS; i++) {
        text_list_add_once(arena, names, facts->items[i].field);
    }
}

void part_settings(Composer *composer, Node *parent) {
    enum {
        MAX_LISTED_VERSIONS = 12
    };
    const Model *model = composer->analysis->model;
    TextList names = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        collect_field_names(composer->arena, &names, &model->sources.items[i]->facts);
    }
    for (size_t i = 0; i < model->populations.count; i++) {
        collect_field_names(composer->arena, &names, &model->populations.items[i]->facts);
    }
    Table *table = NULL;
    for (size_t i = 0; i < names.count; i++) {
        Field field = gather_field(composer, names.items[i]);
        if (is_identity_field(field.name) && field.versions.count <= MAX_VERSIONS) {
            continue;
        }
        if (!table) {
            table = table_begin(composer, parent, "settings",
                                "What else the sources record of the set-up.");
            table_column(table, "Setting");
            table_column(table, "Value");
        }
        table_text(table, field_title(composer->arena, field.name));
        add_versions(composer, table_cell(table), &field, MAX_LISTED_VERSIONS);
    }
    if (table) {
        table_end(table);
    }
}
