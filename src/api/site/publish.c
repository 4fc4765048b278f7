/* One investigation's PDF, page and line in the index. */
#include "api/site/site.h"

#include "api/handle.h"
#include "base/date.h"
#include "base/sort.h"
#include "base/text.h"
#include "report/notes.h"
#include "report/report.h"
#include "report/wording.h"

#include <string.h>

enum {
    MOST_FACTS = 3 /* of one field, in the index */
};

static const char *fact_text(Arena *arena, const Fact *fact) {
    const char *value = fact->value;
    if (text_equal(fact->field, FIELD_DATE) && date_starts_with_day(value)) {
        value = text_copy_size(arena, value, DATE_DAY_LENGTH);
    }
    return origin_remark(arena, value, fact->origin);
}

static void add_facts(Arena *arena, TextList *values, const FactList *facts, const char *field) {
    for (size_t i = 0; i < facts->count && values->count <= MOST_FACTS; i++) {
        if (text_equal(facts->items[i].field, field)) {
            text_list_add_once(arena, values, fact_text(arena, &facts->items[i]));
        }
    }
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A few different values of a field, in order, copied to `keep`. */
static TextList facts_of(Arena *keep, const Model *model, const char *field) {
    TextList found = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        add_facts(model->arena, &found, &model->sources.items[i]->facts, field);
    }
    for (size_t i = 0; i < model->populations.count; i++) {
        add_facts(model->arena, &found, &model->populations.items[i]->facts, field);
    }
    sort_stable(model->arena, (void *)found.items, found.count, sizeof(const char *),
                compare_texts);
    TextList values = {0};
    for (size_t i = 0; i < found.count; i++) {
        LIST_PUSH(keep, &values, i < MOST_FACTS ? text_copy(keep, found.items[i]) : "others");
    }
    return values;
}

static void record_headline(Arena *keep, SiteEntry *entry, const Analysis *analysis) {
    Composer *composer = composer_new(analysis->arena, analysis, DETAIL_BRIEF);
    FindingList findings = findings_in_order(analysis->arena, analysis);
    Statement statement = {.text = "The input holds no measurements."};
    if (findings.count > 0) {
        statement = finding_state(composer, findings.items[0]);
    }
    CaveatList limits = notes_by_gravity(analysis->arena, &statement.caveats);
    entry->headline = text_copy(keep, statement.text);
    entry->limit_count = limits.count;
    for (size_t i = 0; i < limits.count && i < COUNT_OF(entry->limits); i++) {
        entry->limits[i].label = text_copy(keep, limits.items[i]->label);
        entry->limits[i].id = text_copy(keep, notes_use_of(composer, limits.items[i])->note.id);
    }
}

static void complete_entry(Arena *keep, SiteEntry *entry, const Analysis *analysis,
                           const Document *document) {
    entry->title = text_copy(keep, document->title);
    entry->dates = facts_of(keep, analysis->model, FIELD_DATE);
    entry->models = facts_of(keep, analysis->model, FIELD_MODEL);
    entry->hardware = facts_of(keep, analysis->model, FIELD_HARDWARE);
    entry->caveat_count = analysis->notes.count;
    memcpy(entry->checks, analysis->audit.counts, sizeof entry->checks);
    record_headline(keep, entry, analysis);
}

static void emit_report(const Site *site, const SiteEntry *entry, const char *extension,
                        const Buffer *contents) {
    const char *name = text_format(contents->arena, SITE_REPORTS "%s.%s", entry->slug, extension);
    site_emit(site, name, buffer_bytes(contents));
}

/* Objectives are for the runs' own pages. */
static void ask_for_history(Arena *arena, inquest_request *request) {
    OptionList options = {0};
    for (size_t i = 0; i < request->option_count; i++) {
        if (!text_is_one_of(request->options[i].name, "slo slo-target")) {
            LIST_PUSH(arena, &options, request->options[i]);
        }
    }
    LIST_PUSH(arena, &options, (inquest_option){"history", "true"});
    request->options = options.items;
    request->option_count = options.count;
}

void site_publish(Site *site, Investigation *investigation) {
    Arena *scratch = arena_child(site->arena);
    const SiteFileList *files = &investigation->files;
    inquest_request request = site_request(scratch, site, files->items, files->count, false);
    if (investigation->is_history) {
        ask_for_history(scratch, &request);
    }
    Analysis analysis = *api_analyse(scratch, &request, NULL);

    /* The PDF comes before the rest of the tree is drawn in: it must follow from what it carries.
     */
    Buffer pdf = buffer_new(scratch);
    archive_render_pdf(&pdf, &analysis);
    emit_report(site, &investigation->entry, "pdf", &pdf);

    site_audit_links(scratch, &analysis.audit, investigation);
    analysis_find_contradictions(&analysis);
    Document *document = report_compose(scratch, &analysis, NULL);
    site_add_links(scratch, document, investigation);
    complete_entry(site->arena, &investigation->entry, &analysis, document);
    Buffer page = buffer_new(scratch);
    site_render_page(&page, document, &investigation->entry);
    emit_report(site, &investigation->entry, "html", &page);

    if (!site->cover.style) {
        site->cover.style = text_copy(site->arena, document->style);
    }
    arena_release(scratch);
}
