/* Writes the list of what goes out, for a terminal and as JSON. */
#include "render/disclosure.h"

#include "base/number.h"
#include "base/text.h"
#include "render/json_writer.h"
#include "render/terminal.h"

static const char *const CARRIAGES[] = {"none", "whole", "cleaned"};

static const char *counted(Arena *arena, size_t count, const char *noun) {
    return text_format(arena, "%s %s%s", number_count(arena, count), noun, count == 1 ? "" : "s");
}

static void write_line(Buffer *out, const char *text) {
    terminal_write(out, text);
    buffer_add_char(out, '\n');
}

static void write_shown(Buffer *out, const TextUse *use) {
    const char *place = text_format(out->arena, "  %s (%s):", use->place, use->kind);
    if (use->texts.count == 1) {
        write_line(out, text_format(out->arena, "%s %s", place, use->texts.items[0]));
        return;
    }
    write_line(out, place);
    for (size_t i = 0; i < use->texts.count; i++) {
        write_line(out, text_format(out->arena, "      %s", use->texts.items[i]));
    }
    if (use->has_more_texts) {
        write_line(out, text_format(out->arena, "      and others, among %s",
                                    counted(out->arena, use->shown_count, "text")));
    }
}

static void write_withheld(Buffer *out, const DisclosedPlace *place) {
    Arena *arena = out->arena;
    const TextUse *use = &place->use;
    const char *texts = counted(arena, use->withheld_count, "text");
    const char *characters = counted(arena, use->withheld_characters, "character");
    const char *files =
        place->file_count == 1 ? place->first_file : counted(arena, place->file_count, "file");
    write_line(out, text_format(arena, "  %s (%s): %s of %s, in %s", use->place, use->kind,
                                characters, texts, files));
}

static void write_files(Buffer *out, const Disclosure *disclosure) {
    static const char *const WORDS[] = {"its name and hash", "whole", "a cleaned copy"};
    buffer_add_text(out, "\nIn the PDF\n");
    for (size_t i = 0; i < disclosure->files.count; i++) {
        const DisclosedFile *file = &disclosure->files.items[i];
        write_line(out, text_format(out->arena, "  %s: %s", file->name, WORDS[file->carriage]));
    }
}

void disclosure_write_text(Buffer *out, const Disclosure *disclosure) {
    buffer_add_text(
        out, "Text that goes out, besides numbers, dates, words of the trade and fields' names\n");
    size_t start = out->size;
    for (size_t i = 0; i < disclosure->places.count; i++) {
        if (disclosure->places.items[i]->use.shown_count > 0) {
            write_shown(out, &disclosure->places.items[i]->use);
        }
    }
    buffer_add_text(out, out->size == start ? "  none\n" : "");
    buffer_add_text(out, "\nText that is withheld\n");
    start = out->size;
    for (size_t i = 0; i < disclosure->places.count; i++) {
        if (disclosure->places.items[i]->use.withheld_count > 0) {
            write_withheld(out, disclosure->places.items[i]);
        }
    }
    bool withholds = out->size > start;
    buffer_add_text(out, withholds ? "--show PLACE releases a place, but for credentials.\n"
                                   : "  none\n");
    write_files(out, disclosure);
    if (withholds && disclosure->attaches_originals) {
        buffer_add_text(out, "With --attach, the withheld text is in the PDF all the same.\n");
    }
}

static void write_place(JsonWriter *json, const DisclosedPlace *place, bool is_shown) {
    const TextUse *use = &place->use;
    json_begin_object(json, NULL);
    json_write_text(json, "place", use->place);
    json_write_text(json, "kind", use->kind);
    json_write_text(json, "file", place->first_file);
    json_write_count(json, "files", place->file_count);
    json_write_count(json, "count", is_shown ? use->shown_count : use->withheld_count);
    if (is_shown) {
        json_write_texts(json, "texts", &use->texts);
        json_write_flag(json, "more", use->has_more_texts);
    } else {
        json_write_count(json, "characters", use->withheld_characters);
        json_write_flag(json, "releasable", use->is_releasable);
    }
    json_end_object(json);
}

static void write_places(JsonWriter *json, const Disclosure *disclosure, bool is_shown) {
    json_begin_array(json, is_shown ? "shown" : "withheld");
    for (size_t i = 0; i < disclosure->places.count; i++) {
        const DisclosedPlace *place = disclosure->places.items[i];
        if ((is_shown ? place->use.shown_count : place->use.withheld_count) > 0) {
            write_place(json, place, is_shown);
        }
    }
    json_end_array(json);
}

void disclosure_write_json(Buffer *out, const Disclosure *disclosure) {
    JsonWriter json = json_writer_new(out);
    json_begin_object(&json, NULL);
    json_write_text(&json, "schema", "inquest.privacy/v1");
    json_write_flag(&json, "attaches_originals", disclosure->attaches_originals);
    write_places(&json, disclosure, true);
    write_places(&json, disclosure, false);
    json_begin_array(&json, "files");
    for (size_t i = 0; i < disclosure->files.count; i++) {
        const DisclosedFile *file = &disclosure->files.items[i];
        json_begin_object(&json, NULL);
        json_keep_on_line(&json);
        json_write_text(&json, "name", file->name);
        json_write_text(&json, "role", file->role);
        json_write_text(&json, "attached", CARRIAGES[file->carriage]);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}
