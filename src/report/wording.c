/* The wording of each finding, by its code. */
#include "report/wording.h"

#include "base/text.h"
#include "report/topics.h"

/* Each topic's table ends in {0}. Among findings of one rank, an earlier topic's come first. */
static const Wording *const TOPICS[] = {
    WRITE_UP_WORDINGS,   RANKING_WORDINGS,     AUDIT_WORDINGS,     HISTORY_WORDINGS,
    COMPARISON_WORDINGS, CALIBRATION_WORDINGS, TRACE_WORDINGS,     CAPACITY_WORDINGS,
    OBJECTIVE_WORDINGS,  REQUEST_WORDINGS,     DIAGNOSIS_WORDINGS, RUN_WORDINGS,
    PROBE_WORDINGS,      GENERAL_WORDINGS,
};

static const Wording *wording_in(const Wording *topic, const Finding *finding) {
    while (topic->code && !text_is_one_of(finding->code, topic->code)) {
        topic++;
    }
    return topic->code ? topic : NULL;
}

static size_t topic_of(Arena *arena, const Finding *finding) {
    for (size_t topic = 0; topic < COUNT_OF(TOPICS); topic++) {
        if (wording_in(TOPICS[topic], finding)) {
            return topic;
        }
    }
    context_fail(arena_context(arena), INQUEST_ERROR_INTERNAL, "the finding \"%s\" has no wording",
                 finding->code);
}

FindingList findings_in_order(Arena *arena, const Analysis *analysis) {
    FindingList places[RANK_COUNT * COUNT_OF(TOPICS)] = {0};
    for (size_t i = 0; i < analysis->findings.count; i++) {
        Finding *finding = analysis->findings.items[i];
        FindingList *place = &places[finding->rank * COUNT_OF(TOPICS) + topic_of(arena, finding)];
        LIST_PUSH(arena, place, finding);
    }
    FindingList ordered = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        for (size_t k = 0; k < places[i].count; k++) {
            LIST_PUSH(arena, &ordered, places[i].items[k]);
        }
    }
    return ordered;
}

static Node *write_sentence(Composer *composer, const Finding *finding) {
    Node *sentence = compose_paragraph(composer, NULL);
    const Wording *topic = TOPICS[topic_of(composer->arena, finding)];
    wording_in(topic, finding)->write(composer, sentence, finding);
    return sentence;
}

Node *finding_word(Composer *composer, const Finding *finding) {
    Node *sentence = write_sentence(composer, finding);
    for (size_t i = 0; i < finding->values.count; i++) {
        compose_cite(composer, sentence, finding->values.items[i]);
    }
    for (size_t i = 0; i < finding->caveats.count; i++) {
        compose_cite_caveat(composer, sentence, finding->caveats.items[i]);
    }
    return sentence;
}

typedef struct Stating {
    Arena *arena;
    Statement statement;
    Map values;
    Map notes;
} Stating;

static void state_caveats(Stating *stating, const CaveatList *caveats) {
    for (size_t i = 0; i < caveats->count; i++) {
        const Caveat *caveat = caveats->items[i];
        if (!map_get(&stating->notes, caveat->note->first->id)) {
            map_put(stating->arena, &stating->notes, caveat->note->first->id, stating);
            LIST_PUSH(stating->arena, &stating->statement.caveats, caveat);
        }
    }
}

static void state_value(Stating *stating, const Value *value) {
    if (!map_get(&stating->values, value->id)) {
        map_put(stating->arena, &stating->values, value->id, stating);
        LIST_PUSH(stating->arena, &stating->statement.value_ids, value->id);
        state_caveats(stating, &value->caveats);
    }
}

Statement finding_state(Composer *composer, const Finding *finding) {
    const Node *sentence = write_sentence(composer, finding);
    Stating stating = {composer->arena, .statement.finding = finding};
    stating.statement.text = node_plain_text(composer->arena, sentence);
    state_caveats(&stating, &finding->caveats);
    for (size_t i = 0; i < finding->values.count; i++) {
        state_value(&stating, finding->values.items[i]);
    }
    for (const Node *node = sentence; node; node = node_following(node, sentence)) {
        if (node->kind == NODE_VALUE) {
            state_value(&stating, analysis_find(composer->analysis, node->target));
        }
    }
    return stating.statement;
}
