/* Says how a PDF differs from what its sources give: in its values, its pages or elsewhere. */
#include "analysis/value.h"
#include "api/archive/inquiry.h"
#include "base/number.h"
#include "base/text.h"
#include "input/input.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NAMED = 10 /* values or pages; the rest are counted */
};

static const Json *values_of(Arena *arena, const Inquiry *inquiry, Bytes report) {
    const char *name = text_format(arena, "%s (" REPORT_NAME ")", inquiry->name);
    return json_array(json_require(input_parse_own(arena, name, report), "values"));
}

static const char *id_of(const Json *value) {
    return json_text(json_require(json_object(value), "id"));
}

static double number_of(const Json *value) {
    return json_number(json_get(value, "value"));
}

static const char *unit_of(const Json *value) {
    const char *unit = json_text(json_get(value, "unit"));
    return unit ? unit : "";
}

static bool values_agree(const Json *stored, const Json *fresh) {
    return fresh && value_numbers_agree(number_of(stored), number_of(fresh)) &&
           text_equal(unit_of(stored), unit_of(fresh));
}

static const char *worded(Arena *arena, const Json *value) {
    if (isnan(number_of(value))) {
        return "no number";
    }
    const char *number = number_exact(arena, number_of(value));
    return text_trimmed(arena, text_format(arena, "%s %s", number, unit_of(value)));
}

/* An id may hold an error's text, whose credentials 1.0.0 masked in other words, or not at all. */
static const Json *twin_of_masked(const Json *stored, const Json *fresh_values) {
    const char *id = id_of(stored);
    const char *reason = strstr(id, "reason=");
    for (size_t i = 0; reason && i < json_count(fresh_values); i++) {
        const Json *fresh = json_at(fresh_values, i);
        size_t shared = (size_t)(reason - id) + strlen("reason=");
        if (strncmp(id_of(fresh), id, shared) == 0 && strstr(id_of(fresh), "withheld") &&
            values_agree(stored, fresh)) {
            return fresh;
        }
    }
    return NULL;
}

void inquiry_confirm_values(Inquiry *inquiry, size_t count) {
    inquiry_say(inquiry, "Its %zu stored values were computed again and agree.", count);
}

/* Values that only the fresh report has are a later release's additions. */
void inquiry_compare_values(Inquiry *inquiry, Arena *scratch, Bytes stored, Bytes fresh) {
    const Json *fresh_values = values_of(scratch, inquiry, fresh);
    Map fresh_by_id = {0};
    for (size_t i = 0; i < json_count(fresh_values); i++) {
        const Json *value = json_at(fresh_values, i);
        map_put(scratch, &fresh_by_id, id_of(value), (void *)value);
    }
    const Json *values = values_of(scratch, inquiry, stored);
    size_t differing = 0;
    for (size_t i = 0; i < json_count(values); i++) {
        const Json *value = json_at(values, i);
        const Json *twin = map_get(&fresh_by_id, id_of(value));
        bool is_old = inquiry->manifest->grouping == GROUPING_OF_1_0;
        if (!twin && is_old) {
            twin = twin_of_masked(value, fresh_values);
        }
        /* Where 1.0.0 gave no number, it claimed nothing. */
        bool was_missing = is_old && isnan(number_of(value));
        if (!was_missing && !values_agree(value, twin) && differing++ < MOST_NAMED) {
            inquiry_object(inquiry, "The value %s differs: the PDF has %s, the sources give %s.",
                           id_of(value), worded(scratch, value), worded(scratch, twin));
        }
    }
    if (differing > MOST_NAMED) {
        inquiry_object(inquiry, "In all, %zu of %zu values differ.", differing, json_count(values));
    } else if (differing == 0 && json_count(values) == 0 && json_count(fresh_values) > 0) {
        inquiry_object(inquiry, "The values differ: the PDF has none, but the sources give some.");
    } else if (differing == 0) {
        inquiry_confirm_values(inquiry, json_count(values));
    }
}

static void compare_pages(Inquiry *inquiry, Bytes fresh) {
    Arena *arena = inquiry->arena;
    BytesList pages = pdf_read_pages(inquiry->reader);
    BytesList fresh_pages = pdf_read_pages(pdf_reader_new(arena, inquiry->name, fresh));
    if (pages.count != fresh_pages.count) {
        inquiry_object(inquiry, "The pages differ: the PDF has %zu, the sources give %zu.",
                       pages.count, fresh_pages.count);
        return;
    }
    TextList named = {0};
    size_t differing = 0;
    for (size_t i = 0; i < pages.count; i++) {
        if (!bytes_equal(pages.items[i], fresh_pages.items[i]) && differing++ < MOST_NAMED) {
            LIST_PUSH(arena, &named, text_format(arena, "page %zu", i + 1));
        }
    }
    if (differing > MOST_NAMED) {
        LIST_PUSH(arena, &named, text_format(arena, "%zu more", differing - MOST_NAMED));
    }
    if (differing > 0) {
        inquiry_object(inquiry, "The pages differ from those that the sources give: %s.",
                       text_list_join(arena, &named, " and "));
    }
}

void inquiry_tell_how_file_differs(Inquiry *inquiry, Bytes fresh) {
    compare_pages(inquiry, fresh);
    if (bytes_start_with(inquiry->bytes, fresh)) {
        inquiry_object(inquiry,
                       "The file differs: %zu bytes were appended after inquest wrote it, as a "
                       "comment, an edit or a signature would do.",
                       inquiry->bytes.size - fresh.size);
    } else if (bytes_start_with(fresh, inquiry->bytes)) {
        inquiry_object(inquiry, "The file differs: it is cut off just before its end.");
    } else if (!inquiry->has_fault) {
        inquiry_object(inquiry,
                       "The file differs outside its pages' drawing: in its fonts, tags, links, "
                       "metadata or attachments, or because another program saved it again.");
    }
}
