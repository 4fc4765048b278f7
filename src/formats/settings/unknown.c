/* What a label that no reader knows is likely to hold. In doubt it is a setting: keeping two
 * repeats apart costs an interval, and pooling two systems prints a number that nobody measured. */
#include "base/text.h"
#include "formats/settings/settings.h"

#include <math.h>

#define INCIDENTAL_ENDS                                                                            \
    "id ids uuid index idx no number job build seed date time timestamp at start end host hosts "  \
    "hostname node machine server ip port ports url urls endpoint link addr address path dir "     \
    "directory file "                                                                              \
    "filename folder key token secret password user owner author status comment comments "         \
    "description message command cmd pid schema count entries requests prompts duration"
#define INCIDENTAL_WORDS                                                                           \
    "log logs logging save tqdm verbose unnamed run repeat trial warmup workers artifact "         \
    "artifacts telemetry headers"
#define RESULT_WORDS                                                                               \
    "mean avg average median std stddev p50 p75 p90 p95 p99 peak used usage util score accuracy "  \
    "cost price hit hits speedup gain change delta diff improvement efficiency throughput tput "   \
    "goodput latency ttft tpot itl e2e e2el percent concurrent rtfx completed accepted accept "    \
    "acceptance drafts success failed errors retokenized results elapsed preemptions"
#define WEAK_RESULT_WORDS "total tokens rate per ms"
#define SETTING_STARTS "max min num n enable disable target random speculative"

/* Nobody types more decimals than this into a setting. */
static const double FINEST_SETTING = 1e4;

bool setting_is_incidental(const char *label) {
    Words words = words_of(label);
    const char *last = words_from_end(&words, 0);
    bool is_limit = words.count > 1 && text_is_one_of(words.items[0], "max gpu");
    bool names_model = words_include(&words, "model lora") && text_is_one_of(last, "path id");
    if (words_include(&words, "system") && text_is_one_of(last, "message prompts")) {
        return false;
    }
    return words_include(&words, INCIDENTAL_WORDS) ||
           (text_is_one_of(last, INCIDENTAL_ENDS) && !names_model &&
            !(is_limit && text_is_one_of(last, "count requests")));
}

bool setting_is_result(const char *label, double number) {
    Words words = words_of(label);
    bool is_chosen = words.count > 0 && text_is_one_of(words.items[0], SETTING_STARTS);
    double scaled = number * FINEST_SETTING;
    return words_include(&words, RESULT_WORDS) || fabs(scaled - round(scaled)) > 1e-3 ||
           (!is_chosen && words_include(&words, WEAK_RESULT_WORDS));
}
