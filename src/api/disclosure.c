/* Gathers what text goes out. The sources are screened again for it, so a report need not keep it.
 */
#include "render/disclosure.h"

#include "api/archive/manifest.h"
#include "api/handle.h"
#include "base/text.h"
#include "formats/format.h"

typedef struct Gathering {
    Arena *arena;
    Disclosure disclosure;
    Map by_place;
    LabelLedger ledger;
} Gathering;

static DisclosedPlace *place_for(Gathering *gathering, const TextUse *use, const char *file) {
    Arena *arena = gathering->arena;
    DisclosedPlace *place = map_get(&gathering->by_place, use->place);
    if (!place) {
        place = ARENA_NEW(arena, DisclosedPlace);
        place->use = (TextUse){.place = text_copy(arena, use->place),
                               .kind = use->kind,
                               .is_releasable = use->is_releasable};
        place->first_file = file;
        map_put(arena, &gathering->by_place, place->use.place, place);
        LIST_PUSH(arena, &gathering->disclosure.places, place);
    }
    return place;
}

static void add_use(Gathering *gathering, const TextUse *use, const char *file) {
    DisclosedPlace *place = place_for(gathering, use, file);
    TextUse *all = &place->use;
    place->file_count++;
    all->withheld_count += use->withheld_count;
    all->withheld_characters += use->withheld_characters;
    all->shown_count += use->shown_count;
    all->has_more_texts |= use->has_more_texts;
    for (size_t i = 0; i < use->texts.count; i++) {
        if (text_list_contains(&all->texts, use->texts.items[i])) {
            continue;
        }
        if (all->texts.count == MOST_LISTED_TEXTS) {
            all->has_more_texts = true;
        } else {
            LIST_PUSH(gathering->arena, &all->texts,
                      text_copy(gathering->arena, use->texts.items[i]));
        }
    }
}

static void add_source(Gathering *gathering, const Model *model, const Source *source) {
    Arena *scratch = arena_child(gathering->arena);
    const Screened *screened =
        formats_screen_again(scratch, model, source, &gathering->ledger, true);
    for (size_t i = 0; i < screened->uses.count; i++) {
        add_use(gathering, screened->uses.items[i], source->name);
    }
    arena_release(scratch);
}

static Disclosure disclosure_of(Arena *arena, const Analysis *analysis) {
    const Model *model = analysis->model;
    Gathering gathering = {.arena = arena,
                           .ledger = {.arena = arena, .labels = model->ledger->labels}};
    gathering.disclosure.attaches_originals = model->options->attach == ATTACH_ALWAYS;
    const Manifest *manifest = manifest_of(arena, analysis);
    for (size_t i = 0; i < manifest->files.count; i++) {
        const ManifestFile *file = &manifest->files.items[i];
        DisclosedFile disclosed = {file->name, role_name(file->role), CARRIED_NOT};
        if (file->attachment || manifest_keeps_unlisted(file)) {
            disclosed.carriage = file->cleaned ? CARRIED_CLEANED : CARRIED_WHOLE;
        }
        LIST_PUSH(arena, &gathering.disclosure.files, disclosed);
        if (file->source) {
            add_source(&gathering, model, file->source);
        }
    }
    return gathering.disclosure;
}

void disclosure_render_text(Buffer *out, const Analysis *analysis) {
    Disclosure disclosure = disclosure_of(out->arena, analysis);
    disclosure_write_text(out, &disclosure);
}

void disclosure_render_json(Buffer *out, const Analysis *analysis) {
    Disclosure disclosure = disclosure_of(out->arena, analysis);
    disclosure_write_json(out, &disclosure);
}
