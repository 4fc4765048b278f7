/* The "Serving Benchmark Result" that vLLM's and SGLang's clients print. */
#include "base/text.h"
#include "caveats/saving.h"
#include "caveats/sglang.h"
#include "caveats/vllm.h"
#include "formats/console/block.h"

#include <math.h>
#include <string.h>

#define OPENING "Serving Benchmark Result"
#define COUNT_LABEL "Successful requests"

enum {
    PREAMBLE_LINES = 2000 /* a progress bar makes many */
};

static const Phrasing LABELS[] = {
    {QUANTITY_IN_FLIGHT, "concurrency", 0}, /* measured: the limit has a line of its own */
    {QUANTITY_RETOKENISED, "totalgeneratedtokensretokenized", 0},
    {0},
};

static size_t find_any(const Block *block) {
    const char *line = transcript_line(block->text, block->first);
    if (!strstr(line, OPENING) && !text_starts_with(line, COUNT_LABEL ":")) {
        return 0;
    }
    size_t end = block_end_of_lines(block, COUNT_LABEL);
    for (size_t i = block->first + 1; i < end; i++) {
        if (strstr(transcript_line(block->text, i), "=====")) {
            end = i;
        }
    }
    Entry count = block_find(block, block->first, end, "successfulrequests");
    return isnan(entry_peek_amount(&count).value) ? 0 : end;
}

static size_t find_sglang(const Block *block) {
    size_t end = find_any(block);
    return block_find(block, block->first, end, "backend totalgeneratedtokensretokenized").text
               ? end
               : 0;
}

/* vLLM prints the load before it starts, as in "Traffic request rate: inf RPS." */
static void take_preamble(const Block *block, Recap *recap) {
    static const char *const LINES[][2] = {{"Traffic request rate:", "request_rate"},
                                           {"Burstiness factor:", "burstiness"},
                                           {"Maximum request concurrency:", "concurrency"}};
    for (size_t i = block->first; i > block->since && block->first - i < PREAMBLE_LINES; i--) {
        for (size_t k = 0; k < COUNT_OF(LINES); k++) {
            if (strstr(transcript_line(block->text, i - 1), LINES[k][0])) {
                Entry entry = block_entry(block, i - 1);
                entry.label = LINES[k][1];
                entry.text =
                    entry.text ? text_copy_size(block->arena, entry.text, strcspn(entry.text, " "))
                               : NULL;
                settings_take(&recap->settings, &entry);
            }
        }
    }
}

/* Every figure has two decimals, so a text that ends in fewer was cut. */
static void drop_cut_line(Block *block) {
    if (block->end != block->text->lines.count || !block->text->is_unended) {
        return;
    }
    Entry last = block_entry(block, block->end - 1);
    if (!(entry_peek_amount(&last).rounding < 0.01) || !last.text) {
        const Line *line = &block->text->lines.items[--block->end];
        reader_warn(block->reader, NULL,
                    (Caveat){.type = &CAVEAT_RECORD_CUT_OFF,
                             .arguments = {text_format(block->arena, "%zu", line->number)},
                             .pointer = transcript_pointer(block->arena, line, NULL)});
    }
}

static Recap *read_any(Block *block) {
    drop_cut_line(block);
    Recap *recap =
        block_begin(block, &block->text->lines.items[block->first], (Dialect){.labels = LABELS});
    block_take_lines(block, recap);
    take_preamble(block, recap);
    block_finish(block, recap);
    return recap;
}

static void read_vllm(Block *block) {
    Recap *recap = read_any(block);
    if (!isnan(recap_figure(recap, QUANTITY_GOODPUT, "value").value)) {
        reader_warn(block->reader, recap->run,
                    (Caveat){.type = &CAVEAT_VLLM_GOODPUT_LIMITS, .metrics = "stated_goodput"});
    }
}

static void read_sglang(Block *block) {
    read_any(block);
}

const Tool TOOL_VLLM = {"vllm bench serve", "vllm bench serve|benchmark_serving.py", find_any,
                        read_vllm};
const Tool TOOL_SGLANG = {"SGLang bench_serving", "bench_serving|sglang.benchmark.serving",
                          find_sglang, read_sglang};
