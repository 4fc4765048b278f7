/* The set-ups that an option means by a name, and the options that rename and hide them. */
#include "base/text.h"
#include "campaign/steps.h"

#include <string.h>

enum {
    WHOLE_NAME = 1000,
    MOST_LISTED = 30
};

static bool is_plain(char character) {
    return ascii_is_letter(character) || ascii_is_digit(character) ||
           (unsigned char)character >= 0x80;
}

/* "rtx5090" begins "RTX 5090 x1" and "rtx5090x2", and not "rtx50900". */
static bool begins_with_words(const char *text, const char *name) {
    for (; *name != '\0'; name++) {
        while (is_plain(*name) && *text != '\0' && !is_plain(*text)) {
            text++;
        }
        if (is_plain(*name) && ascii_lower(*text++) != ascii_lower(*name)) {
            return false;
        }
    }
    return !is_plain(*text) || (ascii_lower(*text) == 'x' && ascii_is_digit(text[1]));
}

static bool holds_words(const char *text, const char *name) {
    for (const char *at = text; at && *at != '\0'; at++) {
        bool follows_count = at > text + 1 && ascii_lower(at[-1]) == 'x' && ascii_is_digit(at[-2]);
        if ((at == text || !is_plain(at[-1]) || follows_count) && begins_with_words(at, name)) {
            return true;
        }
    }
    return false;
}

static bool is_called(const Setup *setup, const char *name) {
    return text_equal(setup->id, name) || text_equal_any_case(setup->name, name) ||
           text_equal_any_case(setup->system, name) || text_equal_any_case(setup->label, name);
}

size_t setup_fit(const Setup *setup, const char *name) {
    const Run *run = setup->runs.items[0];
    if (is_called(setup, name)) {
        return WHOLE_NAME + strlen(name);
    }
    bool is_part = holds_words(setup->name, name) ||
                   holds_words(run_text(run, FIELD_HARDWARE), name) ||
                   holds_words(run->population->source->name, name);
    return is_part ? strlen(name) : 0;
}

static _Noreturn void refuse_name(Arena *arena, const Campaign *campaign, const char *option,
                                  const char *name) {
    TextList names = {0};
    for (size_t i = 0; i < campaign->setups.count && names.count < MOST_LISTED; i++) {
        text_list_add_once(arena, &names, campaign->setups.items[i]->system);
    }
    context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                 "--%s: no set-up is called \"%s\"; there %s %s", option, name,
                 names.count > 1 ? "are" : "is",
                 names.count > 0 ? text_list_join(arena, &names, " and ") : "none");
}

void campaign_require_name(Arena *arena, const Campaign *campaign, const char *option,
                           const char *name) {
    for (size_t i = 0; i < campaign->setups.count; i++) {
        if (setup_fit(campaign->setups.items[i], name) > 0) {
            return;
        }
    }
    refuse_name(arena, campaign, option, name);
}

typedef LIST(Setup *) SetupList;

static SetupList setups_called(const Table *table, const char *option, const char *name) {
    SetupList called = {0};
    for (size_t i = 0; i < table->campaign->setups.count; i++) {
        if (is_called(table->campaign->setups.items[i], name)) {
            LIST_PUSH(table->arena, &called, table->campaign->setups.items[i]);
        }
    }
    if (called.count == 0) {
        refuse_name(table->arena, table->campaign, option, name);
    }
    return called;
}

static void rename_setups(const Table *table, const char *value) {
    Arena *arena = table->arena;
    const char *equals = strrchr(value, '=');
    if (!equals || text_is_blank(equals + 1)) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--rename: expected OLD=NEW, not \"%s\"", value);
    }
    SetupList called =
        setups_called(table, "rename", text_copy_size(arena, value, (size_t)(equals - value)));
    for (size_t i = 0; i < called.count; i++) {
        Setup *setup = called.items[i];
        setup->name = text_format(arena, "%s%s", equals + 1, setup->name + strlen(setup->system));
        setup->system = equals + 1;
    }
}

void setups_choose(Table *table) {
    const Options *options = table->model->options;
    size_t hidden = 0;
    for (size_t i = 0; i < options->hide.count; i++) {
        SetupList called = setups_called(table, "hide", options->hide.items[i]);
        for (size_t k = 0; k < called.count; k++) {
            hidden += !called.items[k]->is_hidden;
            called.items[k]->is_hidden = true;
        }
    }
    if (hidden > 0 && hidden == table->campaign->setups.count) {
        context_fail(arena_context(table->arena), INQUEST_ERROR_USAGE, "--hide leaves no set-up");
    }
    for (size_t i = 0; i < options->rename.count; i++) {
        rename_setups(table, options->rename.items[i]);
    }
}
