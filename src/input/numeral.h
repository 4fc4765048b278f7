/* Numbers as people and spreadsheets write them: "1,234.5", "1.234,5", "1 234", "inf", "N/A". */
#ifndef INPUT_NUMERAL_H
#define INPUT_NUMERAL_H

#include "input/decimal.h"

/* Bits, so that what several numbers show can be joined. */
typedef enum DecimalMark {
    MARK_UNKNOWN = 0,
    MARK_POINT = 1,
    MARK_COMMA = 2
} DecimalMark;

typedef enum NumeralKind {
    NUMERAL_TEXT,
    NUMERAL_MISSING, /* empty, or a word for that; its value is NAN */
    NUMERAL_NUMBER,
    NUMERAL_AMBIGUOUS /* "1,234" or "1.234": its value takes the point as the decimal mark */
} NumeralKind;

/* Reads the whole text, which needs no NUL. Nothing is ambiguous if `mark` is known. */
NumeralKind numeral_parse(const char *text, size_t size, DecimalMark mark, Decimal *number);

/* The decimal mark that the text must have, if it is a number. */
DecimalMark numeral_mark(const char *text, size_t size);

#endif
