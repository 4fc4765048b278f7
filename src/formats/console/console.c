/* Finds the blocks of every tool in a text, and has each read by its tool. */
#include "formats/console/console.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/console.h"
#include "formats/console/clean.h"
#include "formats/console/command.h"
#include "formats/recap/run_table.h"
#include "input/limits.h"
#include "input/private.h"
#include "input/source_text.h"

#include <string.h>

#define TOOLS(X)                                                                                   \
    X(TOOL_SGLANG) /* before vLLM, whose layout it shares */                                       \
    X(TOOL_VLLM)                                                                                   \
    X(TOOL_VLLM_THROUGHPUT)                                                                        \
    X(TOOL_LLAMA_BENCH)                                                                            \
    X(TOOL_LLAMA_BATCHED_BENCH)                                                                    \
    X(TOOL_AIPERF)                                                                                 \
    X(TOOL_GENAI_PERF)                                                                             \
    X(TOOL_TRTLLM)                                                                                 \
    X(TOOL_EVALSCOPE)                                                                              \
    X(TOOL_MLPERF)

#define DECLARE(name) extern const Tool name;
#define ADDRESS(name) &(name),

TOOLS(DECLARE)

enum {
    LONGEST_HEADING = 120,
    LARGEST_WRAPPER = 64 * MEBIBYTE /* JSON whose strings are searched */
};

typedef LIST(Block) BlockList;

/* ---- Tables that people typed ---- */

/* Only Markdown: a box is some tool's, and its side tables look much like tables of runs. */
static size_t find_typed_table(const Block *block) {
    const char *rule = transcript_line(block->text, block->first + 1);
    bool is_markdown = block->table && strchr(rule, '|') && !strpbrk(rule, "0123456789+");
    return is_markdown && run_table_recognises(drawn_grid(block->arena, block->table))
               ? block->table->end
               : 0;
}

static void read_typed_table(Block *block) {
    run_table_read(block->reader, drawn_grid(block->arena, block->table), block->heading);
}

static const Tool TOOL_TYPED = {"table of runs", NULL, find_typed_table, read_typed_table};

static const Tool *const REGISTRY[] = {TOOLS(ADDRESS) & TOOL_TYPED};

/* ---- Finding blocks ---- */

/* Less its signs and its number, as in "### 5.1.2 Title". NULL for any other line. */
static const char *heading_of(Arena *arena, const char *line) {
    size_t signs = strspn(line, "#");
    if (signs == 0 || line[signs] != ' ') {
        return NULL;
    }
    const char *title = line + signs + strspn(line + signs, " ");
    size_t number = strspn(title, "0123456789.");
    const char *point = memchr(title, '.', number);
    bool is_numbered =
        point && title[number] == ' ' &&
        (title[number - 1] == '.' || memchr(point + 1, '.', (size_t)(title + number - point - 1)));
    title += is_numbered ? number + 1 : 0;
    return text_shortened(arena, title, LONGEST_HEADING);
}

/* Labelled lines with no closing rule would run on into the next tool's. */
static size_t end_before_others(const Block *block) {
    Block other = *block;
    for (other.first = block->first + 1; !block->table && other.first < block->end; other.first++) {
        const char *line = transcript_line(block->text, other.first);
        if (strchr(line, ':') && !text_starts_with(line, "Throughput: ")) {
            continue;
        }
        other.table = drawn_at(block->arena, block->text, other.first);
        for (size_t i = 0; i < COUNT_OF(REGISTRY); i++) {
            if (REGISTRY[i] != block->tool && REGISTRY[i]->find_end(&other) > other.first) {
                return other.first;
            }
        }
        other.first = other.table ? other.table->end - 1 : other.first;
    }
    return block->end;
}

static bool take_block(Block *block) {
    for (size_t i = 0; i < COUNT_OF(REGISTRY); i++) {
        block->end = REGISTRY[i]->find_end(block);
        if (block->end > block->first) {
            block->tool = REGISTRY[i];
            block->end = end_before_others(block);
            return true;
        }
    }
    return false;
}

/* It stops at `most`. Inside a code fence, "#" starts a comment. */
static BlockList find_blocks(Arena *arena, const Transcript *text, size_t most) {
    BlockList blocks = {0};
    Block next = {.arena = arena, .text = text, .until = text->lines.count};
    bool is_fenced = false;
    while (next.first < text->lines.count && blocks.count < most) {
        const char *line = transcript_line(text, next.first);
        const char *heading = is_fenced ? NULL : heading_of(arena, line);
        bool is_fence = text_starts_with(line, "~~~") ||
                        (text_starts_with(line, "```") && !strstr(line + 1, "```"));
        is_fenced = is_fenced != is_fence;
        next.heading = heading ? heading : next.heading;
        next.heading_line = heading ? next.first : next.heading_line;
        next.passage += heading || is_fence;
        next.table = drawn_at(arena, text, next.first);
        if (*line == '\0' || !take_block(&next)) {
            next.first = next.table ? next.table->end : next.first + 1;
            continue;
        }
        if (blocks.count > 0) {
            blocks.items[blocks.count - 1].until = next.first;
        }
        LIST_PUSH(arena, &blocks, next);
        next.first = next.end;
        next.since = next.end;
    }
    return blocks;
}

TextList console_clean(Screen *screen, const Transcript *text) {
    BlockList blocks = find_blocks(screen->arena, text, LIMIT_RUNS + 1);
    Buffer commands = buffer_new(screen->arena);
    for (size_t i = 0; i < COUNT_OF(REGISTRY); i++) {
        if (REGISTRY[i]->commands) {
            buffer_format(&commands, "%s|", REGISTRY[i]->commands);
        }
    }
    buffer_add_text(&commands, SERVER_COMMANDS);
    return lines_clean(
        screen, (Findings){text, blocks.items, blocks.count, buffer_text(&commands), &TOOL_TYPED});
}

bool console_holds_results(Arena *arena, const Transcript *text) {
    return find_blocks(arena, text, 1).count > 0;
}

static bool is_prose(const char *line) {
    return ascii_is_letter(*line) || private_is_withheld(line);
}

bool console_is_write_up(const Input *input) {
    const Transcript *text = input->transcript;
    BlockList blocks = text ? find_blocks(input->arena, text, LIMIT_RUNS) : (BlockList){0};
    bool has_prose = false;
    for (size_t i = 0; i < blocks.count; i++) {
        const Block *block = &blocks.items[i];
        if (block->tool != &TOOL_TYPED) {
            return false;
        }
        for (size_t k = block->since; k < block->until; k++) {
            has_prose = has_prose || ((k < block->first || k >= block->end) &&
                                      is_prose(transcript_line(text, k)));
        }
    }
    return has_prose;
}

/* ---- Reading them ---- */

static const char *identity_of(Arena *arena, const Population *run) {
    Buffer key = buffer_new(arena);
    for (size_t i = 0; i < run->facts.count; i++) {
        const Fact *fact = &run->facts.items[i];
        if (fact->kind != FACT_INCIDENTAL && !fact->is_usual) {
            buffer_format(&key, "%s=%s\n", fact->field, fact->value);
        }
    }
    buffer_add_text(&key, labels_key(arena, run->labels));
    return buffer_text(&key);
}

typedef struct Likeness {
    size_t passage;
    bool is_scattered;
} Likeness;

/* A script's loop prints repeats, but a person pastes two blocks to show how they differ. */
static void keep_passages_apart(Reader *reader, const Block *const *owners) {
    Arena *arena = reader->scratch;
    const PopulationList *runs = &reader->source->populations;
    Likeness **likenesses = ARENA_ARRAY(arena, Likeness *, runs->count);
    Map seen = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const char *key = identity_of(arena, runs->items[i]);
        Likeness *likeness = map_get(&seen, key);
        if (!likeness) {
            likeness = ARENA_NEW(arena, Likeness);
            likeness->passage = owners[i]->passage;
            map_put(arena, &seen, key, likeness);
        }
        likeness->is_scattered = likeness->is_scattered || likeness->passage != owners[i]->passage;
        likenesses[i] = likeness;
    }
    for (size_t i = 0; i < runs->count; i++) {
        if (likenesses[i]->is_scattered) {
            const Line *line = &owners[i]->text->lines.items[owners[i]->first];
            Fact fact = {.field = "place", .value = text_format(arena, "line %zu", line->number)};
            model_add_fact(reader->model, reader->source, runs->items[i], fact);
            reader_warn(reader, runs->items[i], (Caveat){.type = &CAVEAT_BLOCKS_KEPT_APART});
        }
    }
}

/* NULL for a table. */
static const Transcript *transcript_for(const Input *input) {
    bool is_searched =
        input_root(input) && (size_t)(input->text->end - input->text->start) <= LARGEST_WRAPPER;
    return is_searched ? transcript_of_strings(input->text) : input->transcript;
}

static Recognition recognise(const Input *input) {
    const Transcript *text = transcript_for(input);
    return (Recognition){.matches = input->transcript ||
                                    (text && console_holds_results(input->arena, text))};
}

static void check_run_count(const Reader *reader, size_t count) {
    if (count > LIMIT_RUNS) {
        limit_refuse(reader->scratch, (Place){.file = reader->source->name}, "runs in a file",
                     LIMIT_RUNS, "runs");
    }
}

static void read_blocks(Reader *reader) {
    const Transcript *text = transcript_for(reader->input);
    BlockList blocks = find_blocks(reader->scratch, text, LIMIT_RUNS + 1);
    check_run_count(reader, blocks.count);
    commands_assign(blocks.items, blocks.count);
    LIST(const Block *) owners = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        Block *block = &blocks.items[i];
        block->reader = reader;
        check_run_count(reader, owners.count + (block->table ? block->table->rows.count - 1 : 1));
        block->tool->read(block);
        while (owners.count < reader->source->populations.count) {
            LIST_PUSH(reader->scratch, &owners, block);
        }
    }
    if (owners.count > 1) {
        keep_passages_apart(reader, owners.items);
    }
}

const Format FORMAT_CONSOLE = {
    .about =
        {"console", "console text",
         "What vLLM, SGLang, llama-bench, llama-batched-bench, GenAI-Perf, AIPerf, trtllm-bench, "
         "EvalScope or MLPerf printed, in a log, a page or a JSON string"},
    .recognise = recognise,
    .read = read_blocks};
