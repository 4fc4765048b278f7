/* Finds a tree's investigations. Files of one folder belong together when the analysis itself
 * joins them: as records and their summary, as repeats of a set-up, or as levels of a sweep. */
#include "api/site/site.h"

#include "analysis/runs.h"
#include "base/text.h"
#include "formats/format.h"

#include <string.h>

enum {
    /* A larger folder is taken in parts, which bounds the memory. */
    BATCH_FILES = 200,
    BATCH_BYTES = 512 * 1024 * 1024,
    LONGEST_SLUG = 100
};

/* Neighbours that are analysed together. */
typedef struct Batch {
    Site *site;
    SiteFile **files;
    size_t count;
    Arena *scratch;
    SiteFile **by_source; /* by the source's index */
} Batch;

static SiteFile *leader_of(SiteFile *file) {
    while (file->leader) {
        file = file->leader;
    }
    return file;
}

static void join(const Batch *batch, const Population *one, const Population *other) {
    SiteFile *leader = leader_of(batch->by_source[one->source->index]);
    SiteFile *follower = leader_of(batch->by_source[other->source->index]);
    if (follower != leader) {
        follower->leader = leader;
    }
}

static void join_pairs(const Batch *batch, const Model *model) {
    for (size_t i = 0; i < model->populations.count; i++) {
        const Population *population = model->populations.items[i];
        if (population->records) {
            join(batch, population->records, population);
        }
    }
}

static void join_runs(const Batch *batch, const Runs *runs) {
    for (size_t i = 0; i < runs->pools.count; i++) {
        const Pool *pool = runs->pools.items[i];
        for (size_t k = 0; k < pool->pooled->populations.count; k++) {
            join(batch, pool->first, pool->pooled->populations.items[k]);
        }
    }
    for (size_t i = 0; i < runs->sweeps.count; i++) {
        const PoolList *levels = &runs->sweeps.items[i]->levels;
        for (size_t k = 1; k < levels->count; k++) {
            join(batch, levels->items[0]->first, levels->items[k]->first);
        }
    }
}

static void record_source(Arena *arena, SiteFile *file, const Source *source) {
    file->sha256 = source->sha256;
    for (size_t i = 0; i < source->citations.count; i++) {
        const Citation *citation = &source->citations.items[i];
        Link *link = ARENA_NEW(arena, Link);
        link->from = file;
        link->citation = (Citation){.name = text_copy(arena, citation->name),
                                    .sha256 = text_lower(arena, citation->sha256),
                                    .pointer = text_copy(arena, citation->pointer)};
        LIST_PUSH(arena, &file->cites, link);
    }
}

/* A log that no reader takes may still be cited, so it is hashed too. */
static void record_unreadable(Arena *arena, SiteFile *file, const char *message) {
    file->sha256 = sha256_of(file_bytes(&file->file));
    file->error = text_copy(arena, message);
}

/* The model lists its sources, its unreadable files and those only hashed in the order given. */
static void record_files(Batch *batch, const Model *model) {
    size_t read = 0;
    size_t skipped = 0;
    size_t hashed = 0;
    batch->by_source = ARENA_ARRAY(batch->scratch, SiteFile *, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        SiteFile *file = batch->files[i];
        const char *name = model->options->files.items[i].name;
        if (skipped < model->unreadable.count &&
            text_equal(model->unreadable.items[skipped].name, name)) {
            record_unreadable(batch->site->arena, file, model->unreadable.items[skipped++].message);
        } else if (hashed < model->hashed.count &&
                   text_equal(model->hashed.items[hashed].name, name)) {
            record_unreadable(batch->site->arena, file, model->hashed.items[hashed++].message);
        } else {
            batch->by_source[read] = file;
            record_source(batch->site->arena, file, model->sources.items[read++]);
        }
    }
}

static void analyse_batch(void *data) {
    Batch *batch = data;
    inquest_request request =
        site_request(batch->scratch, batch->site, batch->files, batch->count, true);
    Model *model = formats_read(batch->scratch, options_parse(batch->scratch, &request));
    const Analysis *analysis = analysis_run(model);
    record_files(batch, model);
    join_pairs(batch, model);
    if (analysis->runs) {
        join_runs(batch, analysis->runs);
    }
}

/* A fault in a sidecar is the user's to mend, not a reason to list every input as unreadable. */
static bool is_own_fault(const Site *site, const inquest_error *error) {
    const inquest_file *sidecar = options_file(site->options, INQUEST_ROLE_META);
    return !sidecar || !text_equal(error->file, sidecar->name);
}

static void survey_batch(Site *site, SiteFile **files, size_t count) {
    Context *context = arena_context(site->arena);
    Batch batch = {site, files, count, arena_child(site->arena), NULL};
    bool succeeded = context_try(context, analyse_batch, &batch);
    arena_release(batch.scratch);
    if (succeeded) {
        return;
    }
    context_blame_file(context, files[0]->file.name);
    if (!context_failed_on_input(context) || !is_own_fault(site, &context->error)) {
        context_rethrow(context);
    }
    if (count == 1) {
        record_unreadable(site->arena, files[0], context->error.message);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        survey_batch(site, files + i, 1);
    }
}

static bool share_folder(const char *one, const char *other) {
    size_t size = (size_t)(text_base_name(one) - one);
    return strncmp(one, other, size) == 0 && text_base_name(other) == other + size;
}

static size_t batch_length(SiteFile *const *files, size_t available) {
    size_t count = 1;
    size_t bytes = files[0]->file.size;
    while (count < available && count < BATCH_FILES && bytes < BATCH_BYTES &&
           share_folder(files[0]->file.name, files[count]->file.name)) {
        bytes += files[count++]->file.size;
    }
    return count;
}

/* From the path without its extension. Only the end of a very long one is kept. */
static const char *slug_for(Arena *arena, const char *path) {
    const char *dot = strrchr(text_base_name(path), '.');
    const char *stem = dot ? text_copy_size(arena, path, (size_t)(dot - path)) : path;
    const char *slug = text_slug(arena, stem);
    size_t size = strlen(slug);
    slug += size > LONGEST_SLUG ? size - LONGEST_SLUG : 0;
    slug += strspn(slug, "-_");
    return *slug ? slug : "report";
}

static void gather_investigations(Site *site) {
    Arena *arena = site->arena;
    Map slugs = {0};
    for (size_t i = 0; i < site->files.count; i++) {
        SiteFile *file = site->files.items[i];
        SiteFile *leader = leader_of(file);
        if (file->error) {
            continue;
        }
        if (!leader->investigation) {
            leader->investigation = ARENA_NEW(arena, Investigation);
            leader->investigation->entry.slug =
                map_claim_name(arena, &slugs, slug_for(arena, file->file.name));
            LIST_PUSH(arena, &site->investigations, leader->investigation);
        }
        file->investigation = leader->investigation;
        LIST_PUSH(arena, &file->investigation->files, file);
        LIST_PUSH(arena, &file->investigation->entry.files, file->file.name);
    }
}

void site_survey(Site *site) {
    for (size_t done = 0; done < site->files.count;) {
        site_progress(site, "Reading", done, site->files.count);
        size_t count = batch_length(site->files.items + done, site->files.count - done);
        survey_batch(site, site->files.items + done, count);
        done += count;
    }
    gather_investigations(site);
}
