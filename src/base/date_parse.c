/* Reading dates, by tables of spellings. */
#include "base/date.h"

#include "base/text.h"

#include <string.h>

/*
 * In a spelling:
 *   Y y    the year in four digits, or two
 *   M D H  month, day and hour in one or two digits; m d h i s always have two
 *   A B    day and month, in either order
 *   N      the name of a month
 *   t      a time
 *   -      one of "-/._", the same each time
 *   space  what stands between words, if anything
 * Other characters stand for themselves.
 */
static const char *const DAYS[] = {"Y-M-D",   "Ymd",   "D.M.Y", "A-B-Y",    "D N Y",
                                   "N D t Y", "N D Y", "Y N D", "Y年M月D日"};
static const char *const SHORT_DAYS[] = {"D.M.y", "A-B-y", "D N y"};
static const char *const TIMES[] = {"H:i:s", "H:i", "h-i-s", "his"};

static const int64_t FIRST_NAMED_SECOND = 1577836800; /* 2020 */
static const int64_t LAST_NAMED_SECOND = 1999999999;

typedef struct Scan {
    const char *at;
    const char *end;
    Date date;
    int hour;
    int minute;
    int second;
    char separator;
    bool is_either_order; /* `date` then has the first number as its day */
} Scan;

static char peek(const Scan *scan, size_t ahead) {
    return (char)(ahead < (size_t)(scan->end - scan->at) ? scan->at[ahead] : '\0');
}

static bool take_one_of(Scan *scan, const char *characters) {
    bool is_there = peek(scan, 0) != '\0' && strchr(characters, peek(scan, 0));
    scan->at += is_there;
    return is_there;
}

static bool take_digits(Scan *scan, size_t least, size_t most, int *number) {
    size_t count = 0;
    for (*number = 0; count < most && ascii_is_digit(peek(scan, 0)); count++) {
        *number = *number * 10 + (*scan->at++ - '0');
    }
    return count >= least;
}

/* The next word, in any letter case, if it is the start of `word` and has `least` letters. */
static bool take_word(Scan *scan, const char *word, size_t least) {
    size_t size = 0;
    while (word[size] != '\0' && ascii_lower(peek(scan, size)) == ascii_lower(word[size])) {
        size++;
    }
    bool is_there = size >= least && !ascii_is_letter(peek(scan, size));
    scan->at += is_there ? size : 0;
    return is_there;
}

static bool take_month(Scan *scan) {
    for (scan->date.month = 1; scan->date.month <= 12; scan->date.month++) {
        if (take_word(scan, date_month_name(scan->date.month), 3)) {
            return true;
        }
    }
    return false;
}

/* A narrow no-break space comes before "PM" in some locales. */
static void skip_spaces(Scan *scan) {
    static const char NARROW[] = "\u202f";
    while (peek(scan, 0) == ' ') {
        scan->at++;
    }
    if (peek(scan, 0) == NARROW[0] && peek(scan, 1) == NARROW[1] && peek(scan, 2) == NARROW[2]) {
        scan->at += strlen(NARROW);
    }
}

/* Two numbers need something between them. */
static bool take_gap(Scan *scan) {
    static const char *const ORDINALS[] = {"st", "nd", "rd", "th"};
    for (size_t i = 0; i < COUNT_OF(ORDINALS); i++) {
        take_word(scan, ORDINALS[i], 2);
    }
    take_one_of(scan, ",.-_/");
    skip_spaces(scan);
    return !ascii_is_digit(scan->at[-1]) || !ascii_is_digit(peek(scan, 0));
}

static bool take_separator(Scan *scan) {
    char found = peek(scan, 0);
    bool fits = take_one_of(scan, "-/._") && (!scan->separator || scan->separator == found);
    scan->separator = found;
    return fits;
}

static bool take_time(Scan *scan);

static bool take_part(Scan *scan, char part) {
    Date *date = &scan->date;
    size_t least = part >= 'a' ? 2 : 1;
    scan->is_either_order = scan->is_either_order || part == 'A';
    switch (part) {
    case 'Y':
        return take_digits(scan, 4, 4, &date->year);
    case 'y':
        date->year = take_digits(scan, 2, 2, &date->year) ? date->year + 2000 : 0;
        return date->year > 0;
    case 'M':
    case 'm':
    case 'B':
        return take_digits(scan, least, 2, &date->month);
    case 'D':
    case 'd':
    case 'A':
        return take_digits(scan, least, 2, &date->day);
    case 'H':
    case 'h':
        return take_digits(scan, least, 2, &scan->hour) && scan->hour < 24;
    case 'i':
        return take_digits(scan, 2, 2, &scan->minute) && scan->minute < 60;
    case 's':
        return take_digits(scan, 2, 2, &scan->second) && scan->second <= 60;
    case 'N':
        return take_month(scan);
    case 't':
        return take_time(scan);
    case '-':
        return take_separator(scan);
    case ' ':
        return take_gap(scan);
    default:
        return take_one_of(scan, (char[]){part, '\0'});
    }
}

/* It changes nothing unless the whole spelling fits. */
static bool take_spelling(Scan *scan, const char *spelling) {
    Scan trial = *scan;
    trial.separator = '\0';
    for (; *spelling != '\0'; spelling++) {
        if (!take_part(&trial, *spelling)) {
            return false;
        }
    }
    *scan = trial;
    return true;
}

static void take_fraction(Scan *scan) {
    if (!ascii_is_digit(peek(scan, 1)) || !take_one_of(scan, ".,")) {
        return;
    }
    double digits = 0;
    double scale = 1;
    for (; ascii_is_digit(peek(scan, 0)); scan->at++) {
        if (scale < 1e18) {
            digits = digits * 10 + (*scan->at - '0');
            scale *= 10;
        }
    }
    scan->date.millisecond = digits * 1000 / scale;
}

static void take_half_of_day(Scan *scan) {
    Scan trial = *scan;
    skip_spaces(&trial);
    bool is_afternoon = take_word(&trial, "pm", 2);
    if ((is_afternoon || take_word(&trial, "am", 2)) && scan->hour <= 12) {
        trial.hour = trial.hour % 12 + (is_afternoon ? 12 : 0);
        *scan = trial;
    }
}

static bool take_offset(Scan *scan) {
    Scan offset = *scan;
    offset.minute = 0;
    int sign = peek(scan, 0) == '-' ? -1 : 1;
    bool is_there = take_one_of(&offset, "+-") &&
                    (take_spelling(&offset, "h:i") || take_spelling(&offset, "hi") ||
                     take_spelling(&offset, "h")) &&
                    !ascii_is_digit(peek(&offset, 0));
    if (is_there) {
        scan->at = offset.at;
        scan->date.offset = sign * (offset.hour * 60 + offset.minute);
    }
    return is_there;
}

/* After a time without colons, as in a file's name, "-01" is no offset. */
static void take_zone(Scan *scan, bool has_colons) {
    Scan trial = *scan;
    skip_spaces(&trial);
    if (take_word(&trial, "z", 1) || take_word(&trial, "utc", 3) || take_word(&trial, "gmt", 3)) {
        trial.date.zone = ZONE_UTC;
    }
    if ((has_colons || peek(&trial, 0) == '+') && take_offset(&trial)) {
        trial.date.zone = ZONE_OFFSET;
    }
    if (trial.date.zone != ZONE_UNSTATED) {
        *scan = trial;
    }
}

/* Four digits might be anything, unless nothing else follows them. */
static bool take_clock(Scan *scan) {
    for (size_t i = 0; i < COUNT_OF(TIMES); i++) {
        if (take_spelling(scan, TIMES[i])) {
            return true;
        }
    }
    return (take_spelling(scan, "hi") || take_spelling(scan, "h-i")) &&
           strchr("./Z", peek(scan, 0));
}

static bool take_time(Scan *scan) {
    Scan trial = *scan;
    if (!take_clock(&trial) || ascii_is_digit(peek(&trial, 0))) {
        return false;
    }
    bool has_colons = trial.at[-3] == ':';
    take_fraction(&trial);
    take_half_of_day(&trial);
    take_zone(&trial, has_colons);
    trial.date.has_time = true;
    trial.date.second = (trial.hour * 60 + trial.minute) * 60 + trial.second;
    *scan = trial;
    return true;
}

/* git and date(1) put the year between the time and its zone. */
static void take_time_after_day(Scan *scan) {
    if (scan->date.has_time) {
        take_zone(scan, true);
        return;
    }
    Scan trial = *scan;
    take_one_of(&trial, "Tt_-,/");
    skip_spaces(&trial);
    take_word(&trial, "at", 2);
    skip_spaces(&trial);
    if (take_time(&trial)) {
        *scan = trial;
    }
}

static void skip_weekday(Scan *scan) {
    static const char *const NAMES[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday"};
    for (size_t i = 0; i < COUNT_OF(NAMES) && ascii_is_letter(peek(scan, 0)); i++) {
        if (take_word(scan, NAMES[i], 3)) {
            take_gap(scan);
            return;
        }
    }
}

static DateMatch settle_order(const Scan *scan, unsigned order) {
    Date date = scan->date;
    Date swapped = date;
    swapped.month = date.day;
    swapped.day = date.month;
    bool fits = date_exists(date.year, date.month, date.day);
    bool fits_swapped = scan->is_either_order && date_exists(date.year, swapped.month, swapped.day);
    DateMatch match = {.kind = fits || fits_swapped ? DATE_FOUND : DATE_NONE, .date = date};
    if (scan->is_either_order && fits != fits_swapped) {
        match.shows = fits ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
    }
    if (fits_swapped && (!fits || order == DATE_MONTH_FIRST)) {
        match.date = swapped;
    } else if (fits_swapped && date.day != date.month && order != DATE_DAY_FIRST) {
        match.kind = DATE_AMBIGUOUS;
    }
    return match;
}

/* The date that the text starts with. */
static DateMatch match_at(const char *text, const char *end, const char *const *spellings,
                          size_t count, unsigned order) {
    Scan start = {.at = text, .end = end};
    skip_weekday(&start);
    for (size_t i = 0; i < count; i++) {
        Scan scan = start;
        if (!take_spelling(&scan, spellings[i])) {
            continue;
        }
        /* Only 20260314154211 runs on into its time. */
        if (!ascii_is_digit(peek(&scan, 0)) || text_equal(spellings[i], "Ymd")) {
            take_time_after_day(&scan);
        }
        DateMatch match = settle_order(&scan, order);
        if (match.kind != DATE_NONE && !ascii_is_digit(peek(&scan, 0))) {
            match.size = (size_t)(scan.at - text);
            return match;
        }
    }
    return (DateMatch){0};
}

DateMatch date_parse(const char *text, size_t size, unsigned order) {
    DateMatch match = match_at(text, text + size, DAYS, COUNT_OF(DAYS), order);
    if (match.kind == DATE_NONE) {
        match = match_at(text, text + size, SHORT_DAYS, COUNT_OF(SHORT_DAYS), order);
    }
    return match.size == size ? match : (DateMatch){0};
}

static DateMatch match_seconds(const char *text) {
    enum {
        DIGITS = 10
    };
    int64_t seconds = 0;
    size_t count = 0;
    for (; count <= DIGITS && ascii_is_digit(text[count]); count++) {
        seconds = seconds * 10 + (text[count] - '0');
    }
    if (count != DIGITS || seconds < FIRST_NAMED_SECOND || seconds > LAST_NAMED_SECOND) {
        return (DateMatch){0};
    }
    return (DateMatch){.kind = DATE_FOUND, .date = date_from_seconds(seconds), .size = DIGITS};
}

/* "run20260314" holds a date; a hash such as "9e20260314" does not. */
static bool may_start_at(const char *text, size_t at) {
    size_t word = at;
    while (ascii_is_digit(text[at]) && word > 0 && ascii_is_letter(text[word - 1])) {
        word--;
    }
    bool is_in_word =
        word > 0 && (ascii_is_letter(text[word - 1]) || ascii_is_digit(text[word - 1]));
    return !is_in_word && (ascii_is_letter(text[at]) || ascii_is_digit(text[at]));
}

/* In "tp2_4_2026_03_14", the spelling that starts with the year is the date. */
static bool holds_better(const char *text, const char *end, DateMatch match) {
    for (size_t at = 1; at < match.size; at++) {
        if (may_start_at(text, at) && match_at(text + at, end, DAYS, 1, 0).kind == DATE_FOUND) {
            return true;
        }
    }
    return false;
}

DateMatch date_find(const char *text, unsigned order) {
    const char *end = text + strlen(text);
    for (size_t at = 0; text[at] != '\0'; at++) {
        if (!may_start_at(text, at)) {
            continue;
        }
        DateMatch match = match_seconds(text + at);
        if (match.kind == DATE_NONE) {
            match = match_at(text + at, end, DAYS, COUNT_OF(DAYS), order);
        }
        bool is_recent = match.date.year >= 2000 && match.date.year < 2040;
        if (is_recent && !ascii_is_letter(text[at + match.size]) &&
            !holds_better(text + at, end, match)) {
            match.start = at;
            return match;
        }
    }
    return (DateMatch){0};
}

static bool take_iso_day(Scan *scan) {
    return take_spelling(scan, "Y-m-d") && scan->separator == '-' &&
           date_exists(scan->date.year, scan->date.month, scan->date.day);
}

bool date_starts_with_day(const char *text) {
    Scan scan = {.at = text, .end = text + strlen(text)};
    return take_iso_day(&scan);
}

bool date_is_iso(const char *text) {
    Scan scan = {.at = text, .end = text + strlen(text)};
    if (!take_iso_day(&scan)) {
        return false;
    }
    if (take_spelling(&scan, "Th:i")) {
        take_spelling(&scan, ":s");
        bool has_offset = take_one_of(&scan, "+-");
        if (scan.second == 60 || (has_offset && !take_spelling(&scan, "h:i"))) {
            return false;
        }
        scan.at += !has_offset && peek(&scan, 0) == 'Z';
    }
    return scan.at == scan.end;
}
