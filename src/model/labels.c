/* Immutable lists of labels. */
#include "model/labels.h"

#include "base/list.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

static Labels labels_with(Arena *arena, Labels labels, Label label) {
    label.name = text_copy(arena, label.name);
    return labels_joined(arena, labels, (Labels){&label, 1});
}

Labels labels_with_text(Arena *arena, Labels labels, const char *name, const char *text) {
    return text ? labels_with(arena, labels, (Label){name, text_copy(arena, text), NAN}) : labels;
}

Labels labels_with_number(Arena *arena, Labels labels, const char *name, double number) {
    if (!isfinite(number)) {
        return labels_with_text(arena, labels, name, isnan(number) ? NULL : "inf");
    }
    return labels_with(arena, labels, (Label){name, number_exact(arena, number), number});
}

Labels labels_copy(Arena *arena, Labels labels) {
    Label *items = arena_copy(arena, labels.items, labels.count, sizeof *items);
    for (size_t i = 0; i < labels.count; i++) {
        items[i].name = text_copy(arena, items[i].name);
        items[i].text = text_copy(arena, items[i].text);
    }
    return (Labels){items, labels.count};
}

Labels labels_joined(Arena *arena, Labels first, Labels second) {
    if (second.count == 0) {
        return first;
    }
    Label *items = ARENA_ARRAY(arena, Label, first.count + second.count);
    Labels joined = {items, first.count};
    for (size_t i = 0; i < first.count; i++) {
        items[i] = first.items[i];
    }
    for (size_t i = 0; i < second.count; i++) {
        const Label *namesake = labels_find(joined, second.items[i].name);
        size_t place = namesake ? (size_t)(namesake - items) : joined.count++;
        items[place] = second.items[i];
    }
    return joined;
}

Labels labels_without(Arena *arena, Labels labels, const char *names) {
    Label *items = ARENA_ARRAY(arena, Label, labels.count);
    size_t count = 0;
    for (size_t i = 0; i < labels.count; i++) {
        if (!text_is_one_of(labels.items[i].name, names)) {
            items[count++] = labels.items[i];
        }
    }
    return (Labels){items, count};
}

const Label *labels_find(Labels labels, const char *name) {
    for (size_t i = 0; i < labels.count; i++) {
        if (strcmp(labels.items[i].name, name) == 0) {
            return &labels.items[i];
        }
    }
    return NULL;
}

const char *labels_key(Arena *arena, Labels labels) {
    Buffer key = buffer_new(arena);
    for (size_t i = 0; i < labels.count; i++) {
        const Label *label = &labels.items[i];
        buffer_format(&key, "%s%s=%s", i > 0 ? "," : "", label->name, label->text);
    }
    return buffer_text(&key);
}

static const char *label_phrase(Arena *arena, const Label *label) {
    bool reads_as_a_name = text_is_one_of(label->text, "concurrency request_rate depth");
    if (isnan(label->number) && !reads_as_a_name &&
        text_is_one_of(label->name, "study side file test cohort setup workload")) {
        return label->text;
    }
    const char *name = text_spaced(arena, label->name);
    if (text_equal(label->text, "inf")) {
        return text_format(arena, "unlimited %s", name);
    }
    const char *shown = isnan(label->number) ? label->text : number_setting(arena, label->number);
    return text_format(arena, "%s %s", name, shown);
}

const char *labels_phrase(Arena *arena, Labels labels) {
    TextList phrases = {0};
    for (size_t i = 0; i < labels.count; i++) {
        LIST_PUSH(arena, &phrases, label_phrase(arena, &labels.items[i]));
    }
    return text_list_join(arena, &phrases, ", ");
}
