/* Each trap's names, and the order in which they are looked for. */
#include "analysis/diagnoses/traps.h"

typedef struct TrapNames {
    const char *code;
    const char *title;
    const char *needs;
} TrapNames;

static const TrapNames NAMES[TRAP_COUNT] = {
    [TRAP_NOT_STREAMED] = {"not-streamed", "replies not streamed", "TTFT and E2E"},
    [TRAP_SATURATED] = {"saturated", "an overloaded server", "a longer run"},
    [TRAP_TIMEOUT_CEILING] = {"timeout-ceiling", "a timeout", "the times of failures"},
    [TRAP_LOAD_NOT_REACHED] = {"load-not-reached", "a load never reached", "the stated load"},
    [TRAP_EMPTY_FIRST_CHUNK] = {"empty-first-chunk", "an empty first chunk", "chunk times"},
    [TRAP_IDLE_TIME] = {"idle-time", "idle time", "start times"},
    [TRAP_RUNS_DISAGREE] = {"runs-disagree", "runs that disagree", "repeats"},
    [TRAP_SHORT_OUTPUTS] = {"short-outputs", "short replies", "the length asked for"},
    [TRAP_STRAGGLER] = {"straggler", "a straggler", "start times"},
    [TRAP_TOKEN_COUNT_SUSPECT] = {"token-count-suspect", "wrong token counts", "chunk times"},
    [TRAP_STALL] = {"stall", "a stall", "start times"},
    [TRAP_HIDDEN_REASONING] = {"hidden-reasoning", "hidden reasoning", "reasoning tokens"},
    [TRAP_COLD_START] = {"cold-start", "a cold start", "more requests on record"},
    [TRAP_CHUNKS_ARE_NOT_TOKENS] = {"chunks-are-not-tokens", "several tokens to a chunk",
                                    "chunk times"},
};

/* One fault can pass for another, so a detector may ask what those before it found. */
static const struct {
    Trap trap;
    Detector detect;
} DETECTORS[] = {
    {TRAP_HIDDEN_REASONING, detect_hidden_reasoning},
    {TRAP_NOT_STREAMED, detect_not_streamed},
    {TRAP_EMPTY_FIRST_CHUNK, detect_empty_first_chunk},
    {TRAP_TOKEN_COUNT_SUSPECT, detect_token_count},
    {TRAP_CHUNKS_ARE_NOT_TOKENS, detect_chunks},
    {TRAP_SHORT_OUTPUTS, detect_short_outputs},
    {TRAP_TIMEOUT_CEILING, detect_timeout_ceiling},
    {TRAP_STALL, detect_stall},
    {TRAP_IDLE_TIME, detect_idle_time},
    {TRAP_STRAGGLER, detect_straggler},
    {TRAP_LOAD_NOT_REACHED, detect_load_not_reached},
    {TRAP_SATURATED, detect_saturated},
    {TRAP_COLD_START, detect_cold_start},
};

const char *trap_code(Trap trap) {
    return NAMES[trap].code;
}

const char *trap_title(Trap trap) {
    return NAMES[trap].title;
}

const char *trap_needs(Trap trap) {
    return NAMES[trap].needs;
}

void traps_look_for(Arena *arena, Case *run, Symptom symptoms[TRAP_COUNT]) {
    Arena *scratch = run->scratch;
    for (size_t i = 0; i < COUNT_OF(DETECTORS); i++) {
        Trap trap = DETECTORS[i].trap;
        symptoms[trap] = (Symptom){.arena = arena};
        run->scratch = arena_child(scratch);
        run->sightings[trap] = DETECTORS[i].detect(run, &symptoms[trap]);
        arena_release(run->scratch);
    }
    run->scratch = scratch;
}
