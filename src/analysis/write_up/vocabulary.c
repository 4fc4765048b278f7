/* The words that write-ups and result files use for metrics and statistics. A word that is missing
 * here costs a trace. It never causes blame, which needs every word of a clause to be known. */
#include "analysis/write_up/vocabulary.h"

#include "analysis/write_up/gist.h"
#include "base/text.h"

#include <string.h>

static const Sense SENSES[] = {
    {"ttft*|time to first token|time to the first token|first token latency|first token|"
     "首token|首 token|首字|首包|最初のトークン|첫 토큰",
     .topics = TOPIC_TTFT},
    {"tpot*|time per output token|time per token|per token latency|ms token|每token",
     .topics = TOPIC_TPOT},
    {"itl|itls|tbt|inter token latency|inter token|time between tokens", .topics = TOPIC_ITL},
    {"e2e|e2el|end to end|request latency|total latency|response time|端到端", .topics = TOPIC_E2E},
    {"latenc*|latenz*|latentie|latência|vertraging|задержк*|延迟|时延|延遲|レイテンシ|지연",
     .topics = TOPIC_LATENCY},
    {"throughput|token throughput|tokens throughput|tput|thr|speed|durchsatz|doorvoer|débit|"
     "rendimiento|vazão|пропускн*|吞吐量|吞吐|速度|スループット|처리량",
     .topics = TOPIC_THROUGHPUT},
    {"output|out|completion|generated|osl|ausgabe|输出|出力|출력", .topics = TOPIC_OUTPUT},
    {"decode|decoding|generation|gen|tg|解码|生成", .topics = TOPIC_DECODE},
    {"input|prompt|prefill|prompt processing|isl|eingabe|输入|预填充|入力|입력",
     .topics = TOPIC_INPUT},
    {"total|gesamt*|totaal|总|合計", .topics = TOPIC_TOTAL},
    {"token|tokens|length|len|长度", .topics = TOPIC_LENGTH},
    {"request|requests|req|reqs|prompts|anfragen|verzoeken|请求|リクエスト|요청",
     .topics = TOPIC_REQUESTS},
    {"ok|success*|succeeded|completed|成功", .topics = TOPIC_SUCCEEDED},
    {"fail*|error|errors|fehler|失败|失敗|错误", .topics = TOPIC_FAILED},
    {"duration|wall clock|wall time|elapsed|dauer|耗时", .topics = TOPIC_DURATION},
    {"concurren*|max concurrency|maximum concurrency|conc|users|clients|gelijktijdig*|"
     "parallelität|并发数|并发度|并发|並列|同時|동시",
     .topics = TOPIC_CONCURRENCY},
    {"rate|qps|rps|速率", .topics = TOPIC_RATE},
    {"per user|per request|per stream|per client|interactivity|每用户|单用户",
     .topics = TOPIC_PER_USER},
    {"per gpu|每卡|单卡", .topics = TOPIC_PER_GPU},

    {"mean|avg|average*|mittel*|durchschnitt*|gemiddeld*|moyen*|promedio|средн*|平均|均值|평균",
     .stat = "mean"},
    {"median*|med|mediaan|médian*|медиан*|中位数|中位|中央値|중앙값", .stat = "p50"},
    {"min|minimum|最小", .stat = "min"},
    {"max|maximum|peak|最大|峰值", .stat = "max"},
    {"std|stddev|stdev|sd|std dev|standard deviation|σ|标准差", .stat = "std"},

    {"under|below|above|over|within|least|most|up to|target*|slo|slos|sla|goal|budget|limit*|"
     "threshold|onder|boven|unter|über|目标|以下|以内|以上|低于|高于|超过",
     .is_aside = true, .is_bound = true},
    {"than|vs|versus|compared|against|while|whereas|by|less|more|if|would|should|could|expect*|"
     "estimate*|previous*|earlier|before|without|claim*|not|相比|比|如果|预计",
     .is_aside = true},

    {"the|a|an|of|at|in|on|for|with|and|to|from|is|was|are|were|has|had|have|it|its|we|our|this|"
     "that|as|be|only|just|still|now|then|here|also|about|around|roughly|approximately|reach*|"
     "measure*|observed|recorded|saw|got|get|gets|gave|gives|hit|hits|achiev*|deliver*|sustain*|"
     "stays|stayed|came|comes|took|takes|rose|rises|fell|falls|drops|dropped|grew|grows|climbs|"
     "run|runs|test|benchmark|server|result*|metric*|value|time|percentile*|quantile*|number|num|"
     "json|jsonl|csv|ms|s|sec|seconds|der|die|das|bei|ist|beträgt|betrug|liegt|lag|von|mit|und|de|"
     "het|bij|van|en|le|la|les|est|à|et|el|es|y|con|的|为|是|在|时|约|达到|达|了|下|和|到|从|は|が|"
     "の|で",
     .topics = 0},
};

bool is_in_spaced_word(const char *character) {
    unsigned char lead = (unsigned char)*character;
    /* Two-byte letters from Latin to Arabic, less the row of "×" and "÷". */
    bool is_letter = lead >= 0xC3 && lead < 0xE0 && !text_starts_with(character, "×");
    return is_letter || ascii_is_letter(*character) || ascii_is_digit(*character);
}

static size_t spelling_size(const char *text, const char *spelling) {
    const char *at = text;
    const char *last = text;
    for (; *spelling != '\0' && *spelling != '|' && *spelling != '*'; spelling++, at++) {
        bool is_gap = *spelling == ' ' && *at != '\0' && strchr(" -_/", *at);
        if (!is_gap && ascii_lower(*at) != *spelling) {
            return 0;
        }
        last = ((unsigned char)*at & 0xC0) == 0x80 ? last : at;
    }
    while (*spelling == '*' && is_in_spaced_word(at)) {
        at += (unsigned char)*at >= 0x80 ? 2 : 1;
    }
    return is_in_spaced_word(last) && is_in_spaced_word(at) ? 0 : (size_t)(at - text);
}

const Sense *sense_at(const char *text, size_t *size) {
    const Sense *found = NULL;
    char first = ascii_lower(*text);
    *size = 0;
    for (size_t i = 0; i < COUNT_OF(SENSES); i++) {
        for (const char *spelling = SENSES[i].spellings; spelling;) {
            size_t spelled = *spelling == first ? spelling_size(text, spelling) : 0;
            if (spelled > *size) {
                *size = spelled;
                found = &SENSES[i];
            }
            spelling = strchr(spelling, '|');
            spelling = spelling ? spelling + 1 : NULL;
        }
    }
    return found;
}
