/* The steps that give the answers, in their order. */
#ifndef ANALYSIS_ANSWERS_STEPS_H
#define ANALYSIS_ANSWERS_STEPS_H

#include "analysis/answers.h"

/* A lead by less than this factor is close, unless repeats back it. */
#define CLOSE_LEAD 1.03

/* Losing this share more than another set-up may be what makes the rest look fast. */
#define TOLERATED_LOSS 0.01

/* What a set-up runs on. Nothing is assumed: each is NULL unless something says. */
typedef struct Equipment {
    const Value *gpus;
    const Value *price;
    const char *kind; /* the text that counts its GPUs, less that count: "rtx 5090" */
} Equipment;

/* By the set-up's index. Fails on a bad --price or --gpus. */
const Equipment *equipment_find(Analysis *analysis);

/* Where a text counts GPUs: "4xL40S", "rtx5090_x_2". All zero when it does not. */
typedef struct GpuMention {
    double count;
    size_t start;
    size_t size;
} GpuMention;

GpuMention gpus_in_text(const char *text);

/* Adds each pool's throughput per GPU and per user, chooses the axes, and marks the frontier. */
void frontier_find(Analysis *analysis, Answers *answers, const Equipment *equipment);

void rankings_find(Analysis *analysis, Answers *answers);
void standings_find(Analysis *analysis, Answers *answers, const Equipment *equipment);
void capacities_find(Analysis *analysis, Answers *answers, const Equipment *equipment);

#endif
