/* The Markdown tables of llama.cpp's llama-bench and llama-batched-bench. */
#include "base/text.h"
#include "caveats/console.h"
#include "caveats/llama_bench.h"
#include "caveats/recaps.h"
#include "formats/console/block.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/readers/llama_bench.h"

#include <math.h>
#include <string.h>

#define NUMBER_CHARACTERS "0123456789."

enum {
    BUILD_LINES = 3, /* below the table */
    MOST_DEVICES = 16
};

static const Metric METRIC_PROMPT_RATE = {
    .key = "prompt_rate",
    .title = "prompt processing rate",
    .unit = "tokens/s",
    .definition = "The batch's prompt tokens over the time of processing them.",
    .better = BETTER_HIGHER};

/* The table's names for what JSON spells out. */
static const char *const KEYS[][2] = {
    {"backend", "backends"},   {"ngl", "n_gpu_layers"},   {"threads", "n_threads"},
    {"fa", "flash_attn"},      {"mmap", "use_mmap"},      {"sm", "split_mode"},
    {"mg", "main_gpu"},        {"nkvo", "no_kv_offload"}, {"ts", "tensor_split"},
    {"dev", "devices"},        {"embd", "embeddings"},    {"ot", "tensor_buft_overrides"},
    {"nopo", "no_op_offload"}, {"noh", "no_host"},        {"dio", "use_direct_io"},
    {"ncmoe", "n_cpu_moe"},
};

static bool has_columns(const Block *block, const char *first, const char *second) {
    return block->table && block->table->rows.count > 1 &&
           drawn_column(block->table, first) != CSV_NO_COLUMN &&
           drawn_column(block->table, second) != CSV_NO_COLUMN;
}

static Figure figure_at(const char *text, const char *stat, const char *pointer) {
    Decimal number;
    bool is_number = decimal_scan(text, text + strlen(text), &number) != NULL;
    return is_number ? (Figure){stat, number.value, decimal_rounding(number.decimals), pointer}
                     : (Figure){.stat = stat, .value = NAN};
}

/* From "Device 0: NAME, ..." or "ggml_vulkan: 0 = NAME (driver) | ...", as JSON lists them. */
static const char *devices_of(const Block *block) {
    TextList names = {0};
    for (size_t i = block->since; i < block->first; i++) {
        const char *line = transcript_line(block->text, i);
        bool is_vulkan = text_starts_with(line, "ggml_vulkan: ") && strstr(line, " = ");
        bool is_device = text_starts_with(line, "Device ") && strstr(line, ": ");
        if (strstr(line, "Device 0: ") || strstr(line, ": 0 = ")) {
            names.count = 0;
        }
        if ((is_vulkan || is_device) && names.count < MOST_DEVICES) {
            const char *name = strstr(line, is_vulkan ? "= " : ": ") + strlen(": ");
            name = text_copy_size(block->arena, name, strcspn(name, ",|"));
            LIST_PUSH(block->arena, &names, text_trimmed(block->arena, name));
        }
    }
    return names.count > 0 ? text_list_join(block->arena, &names, ", ") : NULL;
}

/* From "build: 6e1531ac (4400)". */
static const char *version_of(const Block *block) {
    size_t end = block->end + BUILD_LINES < block->until ? block->end + BUILD_LINES : block->until;
    const char *build = block_find(block, block->end, end, "build").text;
    size_t hash = build ? strspn(build, "0123456789abcdef") : 0;
    if (hash == 0 || !text_starts_with(build + hash, " (")) {
        return NULL;
    }
    const char *number = build + hash + strlen(" (");
    return text_format(block->arena, "build %.*s (%.*s)", (int)strspn(number, "0123456789"), number,
                       (int)hash, build);
}

typedef struct Tests {
    Block *block;
    Grid grid;
    const char *devices;
    const char *version;
} Tests;

static Tests tests_of(Block *block) {
    Tests tests = {block, drawn_grid(block->arena, block->table), devices_of(block), NULL};
    tests.version = version_of(block);
    tests.grid.mark = MARK_POINT;
    return tests;
}

static Entry cell_of(const Tests *tests, size_t row, const char *name) {
    Entry entry = grid_entry(&tests->grid, row, drawn_column(tests->block->table, name));
    entry.text = entry.text ? entry.text : "";
    return entry;
}

static void finish(const Tests *tests, Recap *recap, const CaveatType *caveat) {
    const char *pointer = recap->run->pointer;
    settings_add(&recap->settings, FIELD_ENGINE, FACT_SYSTEM, "llama.cpp", pointer);
    settings_add(&recap->settings, FIELD_ENGINE_VERSION, FACT_SYSTEM, tests->version, pointer);
    settings_add(&recap->settings, FIELD_HARDWARE, FACT_SYSTEM, tests->devices, pointer);
    block_finish(tests->block, recap);
    reader_warn(recap->reader, recap->run, (Caveat){.type = caveat});
}

static void leave_out(const Block *block, size_t row) {
    const char *pointer =
        transcript_pointer(block->arena, block->table->rows.items[row].line, NULL);
    reader_warn(block->reader, NULL, (Caveat){.type = &CAVEAT_ROW_IS_NO_RUN, .pointer = pointer});
}

/* ---- llama-bench ---- */

static size_t find_tests(const Block *block) {
    return has_columns(block, "test", "t/s") ? block->table->end : 0;
}

/* The count after `mark` in "pp512+tg128 @ d4096", or 0. */
static double count_after(const char *test, const char *mark) {
    const char *at = strstr(test, mark);
    at = at ? at + strlen(mark) : "";
    return fmax(figure_at(at + strspn(at, " "), NULL, NULL).value, 0);
}

static void take_setting(Recap *recap, Entry entry) {
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        entry.label = text_equal(entry.label, KEYS[i][0]) ? KEYS[i][1] : entry.label;
    }
    Reader *reader = recap->reader;
    if (text_is_one_of(text_lower(reader->scratch, entry.label), "test t/s params") ||
        llama_bench_add_setting(reader, recap->run, entry.label, entry_text(&entry)) ||
        settings_take(&recap->settings, &entry)) {
        return;
    }
    recap->settings.is_detail = true;
    settings_keep(&recap->settings, &entry);
    recap->settings.is_detail = false;
}

/* The "±" comes in many encodings, so the deviation is simply the second number. */
static void state_rate(Recap *recap, Entry cell) {
    const char *rest = cell.text + strspn(cell.text, NUMBER_CHARACTERS ",");
    Figure figures[] = {figure_at(cell.text, "mean", cell.pointer),
                        figure_at(rest + strcspn(rest, "0123456789"), "std", cell.pointer)};
    if (figures[1].value == 0) {
        reader_warn(recap->reader, recap->run,
                    (Caveat){.type = &CAVEAT_ONE_REPETITION, .pointer = cell.pointer});
    }
    recap->run->method.deviation = DEVIATION_SAMPLE;
    stated_statistics(recap->reader, recap->run,
                      (FigureList){.items = figures, .count = figures[1].value > 0 ? 2 : 1},
                      (Stated){.metric = &METRIC_TOKEN_RATE, .scale = 1});
}

static void read_tests(Block *block) {
    Tests tests = tests_of(block);
    for (size_t row = 1; row < tests.grid.row_count; row++) {
        const char *test = cell_of(&tests, row, "test").text;
        Entry rate = cell_of(&tests, row, "t/s");
        double prompt = count_after(test, "pp");
        double generated = count_after(test, "tg");
        bool is_number = !isnan(figure_at(rate.text, NULL, NULL).value) &&
                         rate.text[strspn(rate.text, NUMBER_CHARACTERS)] != ',';
        if (prompt + generated == 0 || !is_number) {
            leave_out(block, row);
            continue;
        }
        Recap *recap = block_begin(block, block->table->rows.items[row].line, (Dialect){0});
        llama_bench_name_test(block->reader, recap->run, prompt, generated,
                              count_after(test, "@ d"));
        recap->settings.asked.input_length = prompt;
        recap->settings.asked.output_length = generated;
        for (size_t column = 0; column < tests.grid.column_count; column++) {
            take_setting(recap, grid_entry(&tests.grid, row, column));
        }
        state_rate(recap, rate);
        finish(&tests, recap, &CAVEAT_LLAMA_BENCH_NOT_A_SERVING_TEST);
    }
}

const Tool TOOL_LLAMA_BENCH = {"llama-bench", NULL, find_tests, read_tests};

/* ---- llama-batched-bench ---- */

static size_t find_batches(const Block *block) {
    return has_columns(block, "B", "S_TG t/s") ? block->table->end : 0;
}

static Figure figure_in(const Tests *tests, size_t row, const char *name) {
    Entry cell = cell_of(tests, row, name);
    Amount amount = entry_peek_amount(&cell);
    return (Figure){"value", amount.value, amount.rounding, cell.pointer};
}

/* Its rates are divided in single precision. */
static void state_speed(Recap *recap, const Metric *metric, Figure speed, double tokens,
                        Figure time) {
    Reader *reader = recap->reader;
    figure_add_reading(reader, recap->run, metric, speed, 1);
    const Term *term = term_of(reader->arena, TERM_RATIO, term_exact(reader->arena, tokens),
                               figure_term(reader, time, "its time"));
    figure_claim(reader, speed, term, "tokens / time")->tolerance = 1e-6;
}

static void read_batch(const Tests *tests, size_t row) {
    Block *block = tests->block;
    double prompt = figure_in(tests, row, "PP").value;
    double generated = figure_in(tests, row, "TG").value;
    double batch = figure_in(tests, row, "B").value;
    if (!(batch > 0 && prompt + generated > 0)) {
        leave_out(block, row);
        return;
    }
    Recap *recap = block_begin(block, block->table->rows.items[row].line, (Dialect){0});
    identity_set_load(block->reader, recap->run, "concurrency", batch);
    recap->settings.asked.input_length = prompt;
    recap->settings.asked.output_length = generated;
    Figure speed = figure_in(tests, row, "S_PP t/s");
    Figure time = figure_in(tests, row, "T_PP s");
    /* With -pps the batch shares one prompt, which the table shows only in its arithmetic. */
    bool is_shared = batch > 1 && fabs(speed.value * time.value - prompt) < prompt / 4;
    double prompts = is_shared ? prompt : batch * prompt;
    state_speed(recap, &METRIC_PROMPT_RATE, speed, prompts, time);
    state_speed(recap, &METRIC_OUTPUT_THROUGHPUT, figure_in(tests, row, "S_TG t/s"),
                batch * generated, figure_in(tests, row, "T_TG s"));
    Figure total = figure_in(tests, row, "S t/s");
    Figure whole_time = figure_in(tests, row, "T s");
    double unshared = batch * (prompt + generated);
    bool counts_each = fabs(total.value * whole_time.value - unshared) < unshared / 100;
    state_speed(recap, &METRIC_TOTAL_THROUGHPUT, total,
                counts_each ? unshared : prompts + batch * generated, whole_time);
    finish(tests, recap, &CAVEAT_BATCHED_PHASES);
}

static void read_batches(Block *block) {
    Tests tests = tests_of(block);
    for (size_t row = 1; row < tests.grid.row_count; row++) {
        read_batch(&tests, row);
    }
}

const Tool TOOL_LLAMA_BATCHED_BENCH = {"llama-batched-bench", NULL, find_batches, read_batches};
