/*
 * Arithmetic over the fields of one request: numbers, fields, + - * /, brackets, min and max.
 *
 *   sum     = product { ("+" | "-") product }
 *   product = factor { ("*" | "/") factor }
 *   factor  = number | field | "-" factor | "(" sum ")" | ("min" | "max") "(" sum "," sum ")"
 */
#ifndef ANALYSIS_EXPRESSION_H
#define ANALYSIS_EXPRESSION_H

#include "base/list.h"
#include "model/metric.h"

typedef enum RequestField {
    REQUEST_TTFT,
    REQUEST_TPOT,
    REQUEST_E2E,
    REQUEST_FIRST_OUTPUT,
    REQUEST_INPUT_TOKENS,
    REQUEST_OUTPUT_TOKENS,
    REQUEST_CACHED_TOKENS,
    REQUEST_FIELD_COUNT
} RequestField;

const Metric *request_field_metric(RequestField field);

/* A place in the text of an --slo option. */
typedef struct Scanner {
    Arena *arena;
    const char *text;
    const char *cursor;
    int depth;
} Scanner;

/* Steps over white space, then over `symbol` if it is next. */
bool scanner_take(Scanner *scanner, const char *symbol);

/* Fails with INQUEST_ERROR_USAGE, pointing at the cursor's column. */
_Noreturn void scanner_fail(const Scanner *scanner, const char *problem);

typedef struct Step Step;

typedef struct Expression {
    const char *text;
    LIST(Step) steps; /* in postfix order */
    bool uses[REQUEST_FIELD_COUNT];
} Expression;

/* Reads the longest expression at the cursor. */
Expression expression_parse(Scanner *scanner);

/* `fields` holds a value for each RequestField, in its metric's unit. NAN spreads. */
double expression_evaluate(const Expression *expression, const double *fields);

/* Whether it is one field and nothing else. */
bool expression_is_field(const Expression *expression);

/* Its value if it uses no field; otherwise NAN. */
double expression_constant(const Expression *expression);

#endif
