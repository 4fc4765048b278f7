/* Recording findings. */
#include "analysis/finding.h"

#include "analysis/analysis.h"

Finding *finding_add(Analysis *analysis, const char *code, Rank rank, const void *subject) {
    Finding *finding = ARENA_NEW(analysis->arena, Finding);
    *finding = (Finding){.code = code, .rank = rank, .subject = subject};
    LIST_PUSH(analysis->arena, &analysis->findings, finding);
    return finding;
}

void finding_cite(Analysis *analysis, Finding *finding, const Value *value) {
    if (value) {
        LIST_PUSH(analysis->arena, &finding->values, value);
    }
}

void finding_cite_span(Analysis *analysis, Finding *finding, Span span) {
    finding_cite(analysis, finding, span.least);
    finding_cite(analysis, finding, span.greatest);
}

void finding_cite_caveat(Analysis *analysis, Finding *finding, const Caveat *caveat) {
    if (caveat) {
        LIST_PUSH(analysis->arena, &finding->caveats, caveat);
    }
}

const char *rank_name(Rank rank) {
    static const char *const NAMES[RANK_COUNT] = {"alarm", "lead", "main",
                                                  "support", [RANK_DETAIL] = "detail"};
    return NAMES[rank];
}
