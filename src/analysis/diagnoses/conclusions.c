/* What diagnoses leave of the conclusions that other topics would draw. */
#include "analysis/diagnoses.h"
#include "base/text.h"

const Diagnosis *pool_diagnosis(const Pool *pool, Trap trap) {
    for (size_t i = 0; i < pool->pooled->diagnoses.count; i++) {
        if (pool->pooled->diagnoses.items[i]->trap == trap) {
            return pool->pooled->diagnoses.items[i];
        }
    }
    return NULL;
}

const Diagnosis *pool_load_fault(const Pool *pool) {
    const Diagnosis *saturated = pool_diagnosis(pool, TRAP_SATURATED);
    return saturated ? saturated : pool_diagnosis(pool, TRAP_LOAD_NOT_REACHED);
}

static Spoiler worst_spoiler(const Value *value) {
    Spoiler worst = {0};
    for (size_t i = 0; value && i < value->spoilers.count; i++) {
        if (value->spoilers.items[i].harm > worst.harm) {
            worst = value->spoilers.items[i];
        }
    }
    return worst;
}

const Caveat *value_spoiler(const Value *value) {
    return worst_spoiler(value).caveat;
}

static bool shares_fault(const Value *value, const Caveat *fault) {
    for (size_t i = 0; value && i < value->spoilers.count; i++) {
        if (text_equal(value->spoilers.items[i].caveat->code, fault->code)) {
            return true;
        }
    }
    return false;
}

const Caveat *win_spoiler(const Value *winner, const Value *loser) {
    for (size_t i = 0; winner && i < winner->spoilers.count; i++) {
        Spoiler spoiler = winner->spoilers.items[i];
        if (spoiler.harm > HARM_OTHER_LOAD || !shares_fault(loser, spoiler.caveat)) {
            return spoiler.caveat;
        }
    }
    Spoiler of_loser = worst_spoiler(loser);
    return of_loser.harm == HARM_VOID ? of_loser.caveat : NULL;
}
