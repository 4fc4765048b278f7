/* Narrow columns get all that they ask for, and the wide ones share what is left in proportion to
 * the text that they hold. */
#include "render/pdf/layout/columns.h"

#include <math.h>

/* In ems. Text extractors join columns that are closer than one em. */
static const double LEAST_GAP = 1.15;
static const double WIDEST_GAP = 9;

static const double LEAST_INSET = 0.2; /* of the measure; a table any nearer to it fills it */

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

/* Sets each width as near to `level` times its usual one as the range up to `most` allows, and
 * returns their sum. Where words must break, the widest break first. */
static double fill_to(Column *columns, size_t count, Need most, double level) {
    double sum = 0;
    for (Column *column = columns; column < columns + count; column++) {
        double least = most == NEED_WORDS ? 0 : column->needs[most - 1];
        double wanted = most == NEED_BODY ? level * column->usual : level;
        column->width = fmax(least, fmin(wanted, column->needs[most]));
        sum += column->width;
    }
    return sum;
}

static double highest_level(Column *columns, size_t count, Need most, double room) {
    double low = 0;
    double high = room;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (fill_to(columns, count, most, middle) <= room) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

double columns_fit(Column *columns, size_t count, double measure, double em) {
    Need most = NEED_WORDS;
    while (most < NEED_HEADER && columns_need(columns, count, most, em) <= measure) {
        most++;
    }
    double gaps = (double)(count - 1);
    /* Headers look tidier all folded than with some of them on one line. */
    bool folds_all = most == NEED_HEADER && columns_need(columns, count, most, em) > measure;
    double room = measure - gaps * LEAST_GAP * em;
    double level = folds_all ? 0 : highest_level(columns, count, most, room);
    double spare = measure - fill_to(columns, count, most, level);
    bool fills = spare - gaps * WIDEST_GAP * em < LEAST_INSET * measure;
    double gap = count > 1 ? spare / gaps : 0;
    if (!fills || !columns[count - 1].is_numeric) {
        gap = fmin(gap, WIDEST_GAP * em);
    }
    double left = 0;
    for (size_t i = 0; i < count; i++) {
        columns[i].left = left;
        left += columns[i].width + gap;
    }
    return fills ? measure : left - gap;
}
