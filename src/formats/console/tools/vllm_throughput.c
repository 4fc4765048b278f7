/* `vllm bench throughput`: "Throughput: 1.93 requests/s, 1429.95 total tokens/s, ...". */
#include "base/text.h"
#include "caveats/console.h"
#include "formats/console/block.h"

#include <string.h>

/* Old versions print one rate of tokens, which includes the prompts. */
static const Phrasing LABELS[] = {
    {QUANTITY_TOTAL_RATE, "-", true},
    {QUANTITY_NONE, "throughput", 0},
    {QUANTITY_INPUT_TOTAL, "totalnumprompttokens", 0},
    {QUANTITY_OUTPUT_TOTAL, "totalnumoutputtokens", 0},
    {0},
};

static size_t find_end(const Block *block) {
    const char *line = transcript_line(block->text, block->first);
    if (!text_starts_with(line, "Throughput: ") || !strstr(line, " requests/s, ") ||
        !text_ends_with(line, " tokens/s")) {
        return 0;
    }
    size_t end = block->first + 1;
    while (text_starts_with(transcript_line(block->text, end), "Total num ")) {
        end++;
    }
    return end;
}

static void read_block(Block *block) {
    const Line *line = &block->text->lines.items[block->first];
    Recap *recap = block_begin(block, line, (Dialect){.labels = LABELS});
    for (const char *at = strchr(line->text, ' '); *at != '\0';) {
        at += strspn(at, ", ");
        size_t size = strcspn(at, ", ");
        Entry entry = {.text = text_copy_size(block->arena, at, size), .mark = MARK_POINT};
        at += size + strspn(at + size, " ");
        entry.label = text_copy_size(block->arena, at, strcspn(at, ","));
        entry.pointer = transcript_pointer(block->arena, line, entry.label);
        at += strlen(entry.label);
        recap_take_figure(recap, &entry, meaning_of_label(block->arena, LABELS, entry.label, NULL));
    }

    block_take_lines(block, recap);

    block_finish(block, recap);
    reader_warn(block->reader, recap->run, (Caveat){.type = &CAVEAT_OFFLINE_THROUGHPUT});
}

const Tool TOOL_VLLM_THROUGHPUT = {
    "vllm bench throughput", "vllm bench throughput|benchmark_throughput.py", find_end, read_block};
