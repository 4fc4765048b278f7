/* Narrow columns get all that they ask for, and the wide ones share what is left. */
#include "render/pdf/layout/columns.h"

#include <math.h>

/* In ems. Text extractors join columns that are closer than one em. */
static const double LEAST_GAP = 1.15;
static const double WIDEST_GAP = 9;

enum {
    BISECTIONS = 24
};

double columns_need(const Column *columns, size_t count, Need need, double em) {
    double width = (double)(count - 1) * LEAST_GAP * em;
    for (size_t i = 0; i < count; i++) {
        width += columns[i].needs[need];
    }
    return width;
}

/* Sets each width as near to `level` as the range up to `most` allows, and returns their sum. */
static double fill_to(Column *columns, size_t count, Need most, double level) {
    double sum = 0;
    for (Column *column = columns; column < columns + count; column++) {
        double least = most == NEED_WORDS ? 0 : column->needs[most - 1];
        column->width = fmax(least, fmin(level, column->needs[most]));
        sum += column->width;
    }
    return sum;
}

double columns_fit(Column *columns, size_t count, double measure, double em) {
    Need most = NEED_WORDS;
    while (most < NEED_HEADER && columns_need(columns, count, most, em) <= measure) {
        most++;
    }
    double room = measure - (double)(count - 1) * LEAST_GAP * em;
    double low = 0;
    double high = 2 * measure;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (fill_to(columns, count, most, middle) <= room) {
            low = middle;
        } else {
            high = middle;
        }
    }
    double spare = measure - fill_to(columns, count, most, low);
    double gap = count > 1 ? fmin(spare / (double)(count - 1), WIDEST_GAP * em) : 0;
    double left = 0;
    for (size_t i = 0; i < count; i++) {
        columns[i].left = left;
        left += columns[i].width + gap;
    }
    return left - gap;
}
