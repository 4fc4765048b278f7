/* Finds a tree's investigations. Files of one folder belong together when they are of one
 * set-up and workload, or are records and their summary, or a run and its parts. */
#include "api/site/site.h"

#include "base/text.h"
#include "campaign/campaign.h"
#include "formats/format.h"
#include "formats/sidecar.h"

#include <string.h>

enum {
    /* A larger folder is taken in parts, which bounds the memory. */
    BATCH_FILES = 5000,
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

static void join_runs(const Batch *batch, const Campaign *campaign) {
    Map firsts = {0};
    for (size_t i = 0; i < campaign->runs.count; i++) {
        const Run *run = campaign->runs.items[i];
        const char *key =
            text_format(batch->scratch, "%zu %zu", run->setup->index, run->cell->workload->index);
        if (!map_get(&firsts, key)) {
            map_put(batch->scratch, &firsts, key, run->population);
        }
        join(batch, map_get(&firsts, key), run->population);
        site_note_day(batch->site, batch->scratch, batch->by_source[run->population->source->index],
                      run);
    }
    for (size_t i = 0; i < campaign->asides.count; i++) {
        join(batch, campaign->asides.items[i].whole, campaign->asides.items[i].part);
    }
}

static void note_companions(const Batch *batch, const Model *model) {
    for (size_t i = 0; i < model->sources.count && role_is_data(model->sources.items[i]->role);
         i++) {
        const SourceList *companions = &model->sources.items[i]->companions;
        for (size_t k = 0; k < companions->count; k++) {
            SiteFile *companion = batch->by_source[companions->items[k]->index];
            companion->is_companion = true;
            LIST_PUSH(batch->site->arena, &batch->by_source[i]->companions, companion);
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
    record_files(batch, model);
    join_pairs(batch, model);
    join_runs(batch, campaign_make(model));
    note_companions(batch, model);
}

/* A fault in a sidecar is the user's to mend, not a reason to list every input as unreadable. */
static bool is_own_fault(const Site *site, const inquest_error *error) {
    const inquest_file *sidecar = options_file(site->options, INQUEST_ROLE_META);
    return !sidecar || !text_equal(error->file, sidecar->name);
}

/* The files, and then the sidecars that lie in their folder or above it. */
static SiteFileList with_sidecars(Arena *arena, const Site *site, SiteFile **files, size_t count) {
    SiteFileList all = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &all, files[i]);
    }
    for (size_t i = 0; i < site->sidecars.count; i++) {
        const char *name = site->sidecars.items[i]->file.name;
        if (strncmp(name, files[0]->file.name, (size_t)(text_base_name(name) - name)) == 0) {
            LIST_PUSH(arena, &all, site->sidecars.items[i]);
        }
    }
    return all;
}

static void survey_batch(Site *site, SiteFile **files, size_t count) {
    Context *context = arena_context(site->arena);
    Arena *scratch = arena_child(site->arena);
    SiteFileList read = with_sidecars(scratch, site, files, count);
    Batch batch = {site, read.items, read.count, scratch, NULL};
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

static size_t batch_length(SiteFile *const *files, size_t available) {
    size_t count = 1;
    size_t bytes = files[0]->file.size;
    while (count < available && count < BATCH_FILES && bytes < BATCH_BYTES &&
           text_equal(files[0]->home, files[count]->home)) {
        bytes += files[count++]->file.size;
    }
    return count;
}

/* From the path without its extension. Only the end of a very long one is kept. */
const char *site_slug(Arena *arena, const char *path) {
    const char *dot = strrchr(text_base_name(path), '.');
    const char *stem = dot ? text_copy_size(arena, path, (size_t)(dot - path)) : path;
    const char *slug = text_slug(arena, stem);
    size_t size = strlen(slug);
    slug += size > LONGEST_SLUG ? size - LONGEST_SLUG : 0;
    slug += strspn(slug, "-_");
    return *slug ? slug : "report";
}

/* A side file goes with every investigation that it describes. */
void investigation_add_file(Arena *arena, Investigation *investigation, SiteFile *file) {
    if (!map_get(&investigation->by_name, file->file.name)) {
        map_put(arena, &investigation->by_name, file->file.name, file);
        file->investigation = investigation->is_history ? file->investigation : investigation;
        LIST_PUSH(arena, &investigation->files, file);
        LIST_PUSH(arena, &investigation->entry.files, file->file.name);
    }
}

static void gather_investigations(Site *site) {
    Arena *arena = site->arena;
    Map slugs = {0};
    for (size_t i = 0; i < site->files.count; i++) {
        SiteFile *file = site->files.items[i];
        SiteFile *leader = leader_of(file);
        if (file->error || file->is_companion) {
            continue;
        }
        if (!leader->investigation) {
            leader->investigation = ARENA_NEW(arena, Investigation);
            leader->investigation->entry.slug =
                map_claim_name(arena, &slugs, site_slug(arena, file->file.name));
            LIST_PUSH(arena, &site->investigations, leader->investigation);
        }
        investigation_add_file(arena, leader->investigation, file);
        for (size_t k = 0; k < file->companions.count; k++) {
            investigation_add_file(arena, leader->investigation, file->companions.items[k]);
        }
    }
    site_add_histories(site, &slugs);
}

/* Sidecars are set aside: they make no report, and may speak for the folders below theirs. */
static SiteFileList files_to_survey(Site *site) {
    SiteFileList others = {0};
    for (size_t i = 0; i < site->files.count; i++) {
        SiteFile *file = site->files.items[i];
        file->is_companion = sidecar_is_file(site->arena, &file->file);
        SiteFileList *list = file->is_companion ? &site->sidecars : &others;
        LIST_PUSH(site->arena, list, file);
    }
    return others;
}

void site_survey(Site *site) {
    SiteFileList files = files_to_survey(site);
    for (size_t done = 0; done < files.count;) {
        site_progress(site, "Reading", done, files.count);
        size_t count = batch_length(files.items + done, files.count - done);
        survey_batch(site, files.items + done, count);
        done += count;
    }
    gather_investigations(site);
}
