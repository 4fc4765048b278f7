/* A folder of dated runs gets a page for its history. So does a folder of dated folders. */
#include "api/site/site.h"

#include "base/text.h"
#include "campaign/timeline.h"

#include <string.h>

/* The file's folder, cut before the first part that has a date in its name. */
static const char *folder_of(Arena *arena, const SiteFile *file) {
    DateMatch date = date_find(file->home, DATE_DAY_FIRST);
    size_t size = date.kind == DATE_NONE ? strlen(file->home) : date.start;
    while (size > 0 && file->home[size - 1] != '/') {
        size--;
    }
    return text_copy_size(arena, file->home, size);
}

/* A batch's names have lost the folders that they share, and with those perhaps the date. */
void site_note_day(Site *site, Arena *scratch, SiteFile *file, const Run *run) {
    DateMatch named = date_find(file->file.name, DATE_DAY_FIRST);
    file->has_runs = true;
    if (!run->moment && named.kind == DATE_NONE) {
        return;
    }
    const char *folder = folder_of(scratch, file);
    Diary *diary = map_get(&site->diaries, folder);
    if (!diary) {
        diary = ARENA_NEW(site->arena, Diary);
        map_put(site->arena, &site->diaries, text_copy(site->arena, folder), diary);
    }
    if (diary->most_days < HISTORY_LEAST_DAYS) {
        diary_add(site->arena, diary, run_series_key(scratch, run),
                  run->moment ? run->moment->date : named.date);
    }
}

/* The files' whole investigations, so that a summary comes with its records and side files. */
void site_add_histories(Site *site, Map *slugs) {
    Arena *arena = site->arena;
    InvestigationList all = {0};
    Map by_folder = {0};
    for (size_t i = 0; i < site->investigations.count; i++) {
        const SiteFileList *files = &site->investigations.items[i]->files;
        const char *folder = folder_of(arena, files->items[0]);
        const Diary *diary = map_get(&site->diaries, folder);
        bool has_runs = false;
        for (size_t k = 0; k < files->count; k++) {
            has_runs |= files->items[k]->has_runs;
        }
        if (!has_runs || !diary || diary->most_days < HISTORY_LEAST_DAYS) {
            continue;
        }
        Investigation *history = map_get(&by_folder, folder);
        if (!history) {
            history = ARENA_NEW(arena, Investigation);
            history->is_history = true;
            history->entry.slug = map_claim_name(
                arena, slugs, site_slug(arena, text_format(arena, "%shistory", folder)));
            map_put(arena, &by_folder, folder, history);
            LIST_PUSH(arena, &all, history);
        }
        for (size_t k = 0; k < files->count; k++) {
            investigation_add_file(arena, history, files->items[k]);
        }
    }
    for (size_t i = 0; i < site->investigations.count; i++) {
        LIST_PUSH(arena, &all, site->investigations.items[i]);
    }
    site->investigations = all;
}
