/* A cleaned copy is plain UTF-8, so what was wrong with its original's packing travels beside it.
 */
#include "base/text.h"
#include "caveats/saving.h"
#include "input/input.h"

#include <string.h>

/* PDFs store these words. */
static const struct {
    const char *word;
    const CaveatType *type;
} REMARKS[] = {{"gzip-cut-off", &CAVEAT_GZIP_CUT_OFF},
               {"gzip-plain-tail", &CAVEAT_GZIP_PLAIN_TAIL},
               {"gzip-left-over", &CAVEAT_GZIP_LEFT_OVER},
               {"log-lines", &CAVEAT_LOG_LINES},
               {"mixed-encoding", &CAVEAT_MIXED_ENCODING}};

TextList input_decoding_remarks(Arena *arena, const Input *input) {
    TextList words = {0};
    for (size_t i = 0; i < input->decoding_remarks; i++) {
        const InputRemark *remark = &input->remarks.items[i];
        const char *argument = remark->arguments[0];
        for (size_t k = 0; k < COUNT_OF(REMARKS); k++) {
            if (text_equal(remark->type->text, REMARKS[k].type->text)) {
                LIST_PUSH(arena, &words,
                          text_format(arena, "%s%s%s", REMARKS[k].word, argument ? " " : "",
                                      argument ? argument : ""));
            }
        }
    }
    return words;
}

void input_restore_remarks(Input *input, const TextList *remarks) {
    Input parsed = *input;
    memset(&input->remarks, 0, sizeof input->remarks);
    for (size_t i = 0; i < remarks->count; i++) {
        const char *space = strchr(remarks->items[i], ' ');
        for (size_t k = 0; k < COUNT_OF(REMARKS); k++) {
            if (text_starts_with(remarks->items[i], REMARKS[k].word)) {
                InputRemark remark = {.type = REMARKS[k].type,
                                      .arguments = {space ? space + 1 : NULL}};
                if (space && remark.type == &CAVEAT_LOG_LINES) {
                    remark.pointer = text_format(input->arena, "/line/%.*s",
                                                 (int)strcspn(space + 1, " "), space + 1);
                }
                LIST_PUSH(input->arena, &input->remarks, remark);
            }
        }
    }
    input->decoding_remarks = input->remarks.count;
    for (size_t i = 0; i < parsed.remarks.count; i++) {
        LIST_PUSH(input->arena, &input->remarks, parsed.remarks.items[i]);
    }
}
