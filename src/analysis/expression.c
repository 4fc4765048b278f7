/* Parses arithmetic into postfix steps, and evaluates them. */
#include "analysis/expression.h"

#include "base/buffer.h"
#include "base/text.h"
#include "metrics/replay.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 32,
    /* Each level of nesting holds back at most a sum, a product and a first argument. */
    STACK_SIZE = 3 * (MAX_DEPTH + 1) + 1,
    MAX_EXPONENT = 9999
};

typedef enum Operation {
    PUSH_NUMBER,
    PUSH_FIELD,
    NEGATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    LESSER,
    GREATER
} Operation;

struct Step {
    Operation operation;
    RequestField field;
    double number; /* with a field: what to divide it by */
};

static const Metric *const FIELD_METRICS[REQUEST_FIELD_COUNT] = {
    [REQUEST_TTFT] = &METRIC_TTFT,
    [REQUEST_TPOT] = &METRIC_TPOT,
    [REQUEST_E2E] = &METRIC_E2E,
    [REQUEST_FIRST_OUTPUT] = &METRIC_FIRST_OUTPUT,
    [REQUEST_INPUT_TOKENS] = &METRIC_INPUT_TOKENS,
    [REQUEST_OUTPUT_TOKENS] = &METRIC_OUTPUT_TOKENS,
    [REQUEST_CACHED_TOKENS] = &METRIC_CACHED_TOKENS,
};

const Metric *request_field_metric(RequestField field) {
    return FIELD_METRICS[field];
}

static void skip_space(Scanner *scanner) {
    while (ascii_is_space(*scanner->cursor)) {
        scanner->cursor++;
    }
}

bool scanner_take(Scanner *scanner, const char *symbol) {
    skip_space(scanner);
    if (!text_starts_with(scanner->cursor, symbol)) {
        return false;
    }
    scanner->cursor += strlen(symbol);
    return true;
}

void scanner_fail(const Scanner *scanner, const char *problem) {
    size_t column = 1;
    for (const char *byte = scanner->text; byte < scanner->cursor; byte++) {
        bool starts_character = (*byte & 0xC0) != 0x80;
        column += starts_character;
    }
    context_fail_at(arena_context(scanner->arena), INQUEST_ERROR_USAGE, (Place){.column = column},
                    "--slo, column %zu: %s\n  %s\n  %*s", column, problem, scanner->text,
                    (int)column, "^");
}

static void expect(Scanner *scanner, const char *symbol) {
    if (!scanner_take(scanner, symbol)) {
        scanner_fail(scanner, text_format(scanner->arena, "expected \"%s\"", symbol));
    }
}

static void emit(Scanner *scanner, Expression *expression, Step step) {
    LIST_PUSH(scanner->arena, &expression->steps, step);
}

/* Returns how many there were. */
static long copy_digits(Scanner *scanner, Buffer *digits) {
    long count = 0;
    for (; ascii_is_digit(*scanner->cursor); scanner->cursor++, count++) {
        buffer_add_char(digits, *scanner->cursor);
    }
    return count;
}

static long read_exponent(Scanner *scanner) {
    const char *cursor = scanner->cursor;
    if (ascii_lower(cursor[0]) != 'e') {
        return 0;
    }
    bool has_sign = cursor[1] == '+' || cursor[1] == '-';
    if (!ascii_is_digit(cursor[1 + has_sign])) {
        return 0;
    }
    char *end = NULL;
    long exponent = strtol(cursor + 1, &end, 10);
    if (exponent > MAX_EXPONENT || exponent < -MAX_EXPONENT) {
        scanner_fail(scanner, "the exponent is out of range");
    }
    scanner->cursor = end;
    return exponent;
}

/* The digits reach strtod without their point, whose spelling depends on the locale. */
static double read_number(Scanner *scanner) {
    Scanner start = *scanner;
    Buffer digits = buffer_new(scanner->arena);
    long decimals = 0;
    copy_digits(scanner, &digits);
    if (*scanner->cursor == '.') {
        scanner->cursor++;
        decimals = copy_digits(scanner, &digits);
    }
    if (digits.size == 0) {
        scanner_fail(&start, "expected a number, a field or \"(\"");
    }
    buffer_format(&digits, "e%ld", read_exponent(scanner) - decimals);
    double number = strtod(buffer_text(&digits), NULL);
    if (!isfinite(number)) {
        scanner_fail(&start, "the number is too large");
    }
    if (ascii_is_letter(*scanner->cursor)) {
        scanner_fail(scanner, "a number takes no unit: the field's name gives it");
    }
    return number;
}

static const char *read_name(Scanner *scanner) {
    const char *start = scanner->cursor;
    while (ascii_is_letter(*scanner->cursor) || ascii_is_digit(*scanner->cursor) ||
           *scanner->cursor == '_') {
        scanner->cursor++;
    }
    size_t size = (size_t)(scanner->cursor - start);
    return text_lower(scanner->arena, text_copy_size(scanner->arena, start, size));
}

/* A time's name ends in its unit, which is never guessed. */
static Step field_named(const Scanner *start, const char *name) {
    Arena *arena = start->arena;
    TextList known = {0};
    for (RequestField field = 0; field < REQUEST_FIELD_COUNT; field++) {
        const Metric *metric = FIELD_METRICS[field];
        bool is_time = text_equal(metric->unit, "ms");
        const char *usual = is_time ? text_format(arena, "%s_ms", metric->key) : metric->key;
        if (text_equal(name, usual)) {
            return (Step){PUSH_FIELD, field, 1};
        }
        if (is_time && text_equal(name, text_format(arena, "%s_s", metric->key))) {
            return (Step){PUSH_FIELD, field, MS_PER_SECOND};
        }
        LIST_PUSH(arena, &known, usual);
    }
    scanner_fail(start, text_format(arena, "unknown field \"%s\": expected %s", name,
                                    text_list_join(arena, &known, " or ")));
}

static void parse_sum(Scanner *scanner, Expression *expression);

static void parse_name(Scanner *scanner, Expression *expression) {
    Scanner start = *scanner;
    const char *name = read_name(scanner);
    if (text_is_one_of(name, "min max")) {
        expect(scanner, "(");
        parse_sum(scanner, expression);
        expect(scanner, ",");
        parse_sum(scanner, expression);
        expect(scanner, ")");
        emit(scanner, expression, (Step){.operation = text_equal(name, "min") ? LESSER : GREATER});
        return;
    }
    Step step = field_named(&start, name);
    expression->uses[step.field] = true;
    emit(scanner, expression, step);
}

static void parse_factor(Scanner *scanner, Expression *expression) {
    if (++scanner->depth > MAX_DEPTH) {
        scanner_fail(scanner, text_format(scanner->arena, "nested more than %d deep", MAX_DEPTH));
    }
    if (scanner_take(scanner, "-")) {
        parse_factor(scanner, expression);
        emit(scanner, expression, (Step){.operation = NEGATE});
    } else if (scanner_take(scanner, "(")) {
        parse_sum(scanner, expression);
        expect(scanner, ")");
    } else if (ascii_is_letter(*scanner->cursor)) {
        parse_name(scanner, expression);
    } else {
        emit(scanner, expression, (Step){.operation = PUSH_NUMBER, .number = read_number(scanner)});
    }
    scanner->depth--;
}

static void parse_product(Scanner *scanner, Expression *expression) {
    parse_factor(scanner, expression);
    while (scanner_take(scanner, "*") || scanner_take(scanner, "/")) {
        Operation operation = scanner->cursor[-1] == '*' ? MULTIPLY : DIVIDE;
        parse_factor(scanner, expression);
        emit(scanner, expression, (Step){.operation = operation});
    }
}

static void parse_sum(Scanner *scanner, Expression *expression) {
    parse_product(scanner, expression);
    while (scanner_take(scanner, "+") || scanner_take(scanner, "-")) {
        Operation operation = scanner->cursor[-1] == '+' ? ADD : SUBTRACT;
        parse_product(scanner, expression);
        emit(scanner, expression, (Step){.operation = operation});
    }
}

Expression expression_parse(Scanner *scanner) {
    Expression expression = {0};
    const char *start = scanner->cursor;
    parse_sum(scanner, &expression);
    size_t size = (size_t)(scanner->cursor - start);
    expression.text = text_trimmed(scanner->arena, text_copy_size(scanner->arena, start, size));
    return expression;
}

static double combine(Operation operation, double left, double right) {
    if (isnan(left) || isnan(right)) {
        return NAN;
    }
    switch (operation) {
    case ADD:
        return left + right;
    case SUBTRACT:
        return left - right;
    case MULTIPLY:
        return left * right;
    case DIVIDE:
        return left / right;
    case LESSER:
        return fmin(left, right);
    default:
        return fmax(left, right);
    }
}

double expression_evaluate(const Expression *expression, const double *fields) {
    double below[STACK_SIZE];
    size_t height = 0;
    double top = NAN;
    for (size_t i = 0; i < expression->steps.count; i++) {
        const Step *step = &expression->steps.items[i];
        if (step->operation == PUSH_NUMBER || step->operation == PUSH_FIELD) {
            below[height++] = top;
            top = step->operation == PUSH_FIELD ? fields[step->field] / step->number : step->number;
        } else if (step->operation == NEGATE) {
            top = -top;
        } else if (height > 0) {
            top = combine(step->operation, below[--height], top);
        }
    }
    return top;
}

bool expression_is_field(const Expression *expression) {
    return expression->steps.count == 1 && expression->steps.items[0].operation == PUSH_FIELD;
}

double expression_constant(const Expression *expression) {
    double fields[REQUEST_FIELD_COUNT];
    for (size_t i = 0; i < REQUEST_FIELD_COUNT; i++) {
        fields[i] = NAN;
    }
    return expression_evaluate(expression, fields);
}
