/* Which command ran a block, and what its options say of the run. */
#include "formats/console/command.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* Of a client's many options, these mean the same whatever the dataset. */
#define CLIENT_OPTIONS                                                                             \
    "model modelnames servedmodelname tokenizer backend datasetname publicdataset burstiness "     \
    "maxconcurrency concurrency parallel requestrate rate seed randomseed label isl osl "          \
    "syntheticinputtokensmean outputtokensmean prompttokensmean"
#define CONCURRENCY_OPTIONS "maxconcurrency concurrency parallel"

static bool holds_any(const char *line, const char *parts) {
    while (parts && *parts != '\0') {
        size_t size = strcspn(parts, "|");
        for (const char *at = strchr(line, *parts); at; at = strchr(at + 1, *parts)) {
            if (strncmp(at, parts, size) == 0) {
                return true;
            }
        }
        parts += size + (parts[size] == '|');
    }
    return false;
}

/* A server prints one too. */
bool command_is_namespace(const char *line) {
    return strstr(line, "Namespace(") && strstr(line, "num_prompts=");
}

/* Where several commands stand together, only what they share is known of the block. */
static EntryList shared_options(EntryList kept, EntryList others) {
    size_t count = 0;
    for (size_t i = 0; i < kept.count; i++) {
        bool is_shared = false;
        for (size_t k = 0; k < others.count && !is_shared; k++) {
            is_shared = text_equal(kept.items[i].label, others.items[k].label) &&
                        text_equal(kept.items[i].text, others.items[k].text);
        }
        kept.items[count] = kept.items[i];
        count += is_shared;
    }
    kept.count = count;
    return kept;
}

/* Its items are NULL where no command stands between those lines. */
static EntryList options_between(const Block *block, const char *commands, size_t first,
                                 size_t end) {
    EntryList options = {0};
    for (size_t i = first; i < end; i++) {
        if (holds_any(transcript_line(block->text, i), commands)) {
            EntryList found = command_options(block, i, end);
            options = !options.items ? found
                      : found.items  ? shared_options(options, found)
                                     : options;
        }
    }
    return options;
}

/* A run prints its own Namespace, so the last one is this block's. */
static EntryList options_before(const Block *block) {
    for (size_t i = block->first; block->tool->commands && i > block->since; i--) {
        if (command_is_namespace(transcript_line(block->text, i - 1))) {
            return command_options(block, i - 1, i);
        }
    }
    return options_between(block, block->tool->commands, block->since, block->first);
}

static EntryList options_after(const Block *block) {
    return options_between(block, block->tool->commands, block->end, block->until);
}

/* A server's command holds until the next one, or else until the next heading. */
void commands_assign(Block *blocks, size_t count) {
    bool do_follow =
        count > 0 && !options_before(&blocks[0]).items && options_after(&blocks[count - 1]).items;
    for (size_t i = 0; i < count; i++) {
        Block *block = &blocks[i];
        block->options = do_follow ? options_after(block) : options_before(block);
        block->server = options_between(block, SERVER_COMMANDS, block->since, block->first);
        if (!block->server.items && i > 0 && blocks[i - 1].heading == block->heading) {
            block->server = blocks[i - 1].server;
        }
    }
}

static double number_of(EntryList options, const char *names) {
    Entry entry = options_find_entry(options, names);
    return entry_peek_amount(&entry).value;
}

static bool is_of_another_run(EntryList options, const Recap *recap) {
    const Label *printed = labels_find(recap->run->labels, "concurrency");
    double limit = number_of(options, CONCURRENCY_OPTIONS);
    return printed && !isnan(limit) && printed->number != limit;
}

/* A Namespace lists the lengths of every dataset, and only those of the chosen one were used. */
static void take_lengths(EntryList options, Recap *recap) {
    static const char *const SIDES[] = {"input", "output"};
    Arena *arena = recap->reader->scratch;
    const char *dataset = options_find_entry(options, "datasetname").text;
    Words words = words_of(dataset ? dataset : "");
    for (size_t i = 0; words.count > 0 && i < COUNT_OF(SIDES); i++) {
        const char *stem = text_format(arena, "%s%s", words.items[0], SIDES[i]);
        Entry length =
            options_find_entry(options, text_format(arena, "%slen %s", SIDES[i], SIDES[i]));
        length = length.text
                     ? length
                     : options_find_entry(options, text_format(arena, "%slen %s", stem, stem));
        length.label = text_format(arena, "%s_len", SIDES[i]);
        settings_take(&recap->settings, &length);
    }
    Entry prefix = options_find_entry(options, "randomprefixlen");
    if (text_equal(dataset, "random") && entry_peek_amount(&prefix).value > 0) {
        settings_add(&recap->settings, "prefix_length", FACT_WORKLOAD, prefix.text, prefix.pointer);
    }
}

static void take_client(EntryList options, Recap *recap) {
    for (size_t i = 0; i < options.count; i++) {
        if (label_is(options.items[i].label, CLIENT_OPTIONS)) {
            settings_take(&recap->settings, &options.items[i]);
        }
    }
    Entry model = options_find_entry(options, "m");
    model.label = "model";
    /* Not the "-m" of Python. */
    if (model.text && !strstr(model.text, "bench")) {
        settings_take(&recap->settings, &model);
    }
    take_lengths(options, recap);
    recap->settings.asked.requests = number_of(options, "numprompts");
}

static void take_server(EntryList options, Recap *recap) {
    for (size_t i = 0; i < options.count; i++) {
        const Entry *option = &options.items[i];
        const char *field = setting_field(option->label);
        recap->settings.is_detail = !field;
        if (field && !text_is_one_of(field, "concurrency request_rate run_name date")) {
            settings_take(&recap->settings, option);
        } else if (!field && strlen(option->label) > 1 && !setting_is_incidental(option->label)) {
            settings_keep(&recap->settings, option);
        }
    }
    recap->settings.is_detail = false;
}

void command_apply(const Block *block, Recap *recap) {
    if (!is_of_another_run(block->options, recap)) {
        take_client(block->options, recap);
    }
    if (block->tool->commands) {
        take_server(block->server, recap);
    }
}
