/* Which of a table's requests succeeded, from its status, success, failed and error columns. */
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/requests.h"
#include "input/numeral.h"

#include <math.h>
#include <string.h>

enum {
    SHORT_TEXT_SIZE = 32,
    SHOWN_REASON_SIZE = 500,
    SHOWN_STATUSES = 2,
    LEAST_HTTP_CODE = 100,
    LEAST_HTTP_SUCCESS = 200,
    MOST_HTTP_SUCCESS = 299,
    LEAST_HTTP_ERROR = 400
};

#define TRUE_WORDS "true t yes y 1 1.0 wahr vrai"
#define FALSE_WORDS "false f no n 0 0.0 falsch faux"
#define OK_WORDS                                                                                   \
    "ok success successful succeeded complete completed done finished pass passed stop length "    \
    "true yes"
#define INCOMPLETE_WORDS "incomplete unfinished pending running queued inflight inprogress"
#define FAILED_WORDS                                                                               \
    "error errored err fail failed failure timeout timedout cancelled canceled abort aborted "     \
    "rejected "                                                                                    \
    "dropped exception false no ko"
#define NO_ERROR_WORDS "none null nil nan na n/a - 0 0.0 false no ok success [] {}"

/* A short cell in lower case. It is "?" for a longer one. */
typedef struct Word {
    char text[SHORT_TEXT_SIZE];
} Word;

typedef struct Judge {
    const RequestTable *table;
    Population *population;
    bool has_http_codes;
    TextList unknown; /* statuses */
    size_t first_unknown;
    LIST(size_t) others; /* further columns of statuses */
    bool has_told_of_others;
} Judge;

static Word word_in(const RequestTable *table, size_t row, size_t column) {
    CsvText cell = rows_peek(&table->rows, row, column);
    if (!cell.start) {
        const char *text = rows_text(table->reader->scratch, &table->rows, row, column);
        cell = (CsvText){text, text ? strlen(text) : 0};
    }
    Word word = {{0}};
    if (cell.size >= sizeof word.text) {
        return (Word){"?"};
    }
    for (size_t i = 0; i < cell.size; i++) {
        word.text[i] = ascii_lower(cell.start[i]);
    }
    return word;
}

static Word word_at(const RequestTable *table, size_t row, Field field) {
    return columns_have(&table->columns, field) ? word_in(table, row, table->columns.of[field])
                                                : (Word){""};
}

/* "200", and "503 Service Unavailable" too. NAN for words. */
static double code_of(const Word *word) {
    Decimal number;
    return decimal_scan(word->text, strchr(word->text, '\0'), &number) ? number.value : NAN;
}

static bool has_http_codes(const RequestTable *table) {
    for (size_t row = 0; row < table->rows.count; row++) {
        Word word = word_at(table, row, COLUMN_STATUS);
        if (code_of(&word) >= LEAST_HTTP_CODE) {
            return true;
        }
    }
    return false;
}

static Outcome outcome_of_code(Judge *judge, size_t row, double code) {
    if (code >= LEAST_HTTP_CODE) {
        return code >= LEAST_HTTP_SUCCESS && code <= MOST_HTTP_SUCCESS ? OUTCOME_OK
                                                                       : OUTCOME_FAILED;
    }
    const RequestTable *table = judge->table;
    judge->has_http_codes = judge->has_http_codes || has_http_codes(table);
    if (!judge->has_http_codes) {
        const char *name = table->rows.columns.items[table->columns.of[COLUMN_STATUS]];
        rows_fail(&table->rows, row, table->columns.of[COLUMN_STATUS],
                  text_format(table->reader->scratch,
                              "a status of 0 or 1 may mean either success or failure; use --column "
                              "'success=%s' if 1 is success, or --column 'failed=%s' if 0 is",
                              name, name));
    }
    return OUTCOME_FAILED;
}

static const char *text_at(const Judge *judge, size_t row, Field field) {
    const RequestTable *table = judge->table;
    Arena *scratch = table->reader->scratch;
    const char *text = rows_text(scratch, &table->rows, row, table->columns.of[field]);
    const char *class = text ? private_error_class(scratch, text) : NULL;
    return class || !text ? class : text_shortened(scratch, text, SHOWN_REASON_SIZE);
}

static Outcome outcome_of_status(Judge *judge, size_t row, const Word *status) {
    if (text_is_one_of(status->text, OK_WORDS)) {
        return OUTCOME_OK;
    }
    if (!isnan(code_of(status))) {
        return outcome_of_code(judge, row, code_of(status));
    }
    Words words = words_of(status->text);
    Phrase joined = words_join(&words, '\0');
    if (text_is_one_of(joined.text, OK_WORDS
                       " http200 eos endturn toolcalls finishedstopped finishedlengthcapped")) {
        return OUTCOME_OK;
    }
    if (text_is_one_of(joined.text, INCOMPLETE_WORDS)) {
        return OUTCOME_INCOMPLETE;
    }
    bool is_known =
        words_include(&words, FAILED_WORDS) || text_is_one_of(joined.text, FAILED_WORDS);
    if (!is_known && judge->unknown.count < SHOWN_STATUSES) {
        judge->first_unknown = judge->unknown.count == 0 ? row : judge->first_unknown;
        text_list_add_once(judge->table->reader->scratch, &judge->unknown,
                           text_at(judge, row, COLUMN_STATUS));
    }
    return OUTCOME_FAILED;
}

static Outcome outcome_of_flag(const Judge *judge, size_t row, Field field, const Word *flag) {
    bool is_code = field == COLUMN_FAILED && !isnan(code_of(flag));
    bool is_set = is_code ? code_of(flag) != 0 : text_is_one_of(flag->text, TRUE_WORDS);
    if (!is_set && !text_is_one_of(flag->text, FALSE_WORDS)) {
        rows_fail(&judge->table->rows, row, judge->table->columns.of[field],
                  "expected true or false, yes or no, or 1 or 0");
    }
    return is_set == (field == COLUMN_SUCCESS) ? OUTCOME_OK : OUTCOME_FAILED;
}

static bool has_time(const Population *population, size_t index) {
    const Series *ttft = population_series(population, METRIC_TTFT.key);
    const Series *e2e = population_series(population, METRIC_E2E.key);
    return (!ttft && !e2e) || !isnan(series_at(ttft, index)) || !isnan(series_at(e2e, index));
}

static void find_other_statuses(Judge *judge) {
    const RequestTable *table = judge->table;
    for (size_t column = 0;
         columns_have(&table->columns, COLUMN_STATUS) && column < table->rows.columns.count;
         column++) {
        bool is_taken = false;
        for (Field field = 0; field < FIELD_COUNT; field++) {
            is_taken = is_taken || table->columns.of[field] == column;
        }
        if (!is_taken && column_names_status(&table->rows, column)) {
            LIST_PUSH(table->reader->scratch, &judge->others, column);
        }
    }
}

/* A stream can fail after its status line said 200. A "stop_reason" may be a token's number. NULL
 * unless a column names a failure. */
static const char *other_failure(Judge *judge, size_t row) {
    const RequestTable *table = judge->table;
    Arena *scratch = table->reader->scratch;
    for (size_t i = 0; i < judge->others.count; i++) {
        size_t column = judge->others.items[i];
        const char *name = table->rows.columns.items[column];
        Word word = word_in(table, row, column);
        Words words = words_of(word.text);
        bool is_bad_code =
            code_of(&word) >= LEAST_HTTP_ERROR && !text_contains_any_case(name, "reason");
        if (!is_bad_code && !words_include(&words, FAILED_WORDS)) {
            continue;
        }
        if (!judge->has_told_of_others) {
            judge->has_told_of_others = true;
            reader_warn(
                table->reader, judge->population,
                (Caveat){.type = &CAVEAT_STATUSES_DISAGREE,
                         .arguments = {table->rows.columns.items[table->columns.of[COLUMN_STATUS]],
                                       name},
                         .pointer = rows_pointer(scratch, &table->rows, row, column)});
        }
        return rows_text(scratch, &table->rows, row, column);
    }
    return NULL;
}

/* A success with an error is passed on as that: the checks on rows tell of it. */
static void judge_row(Judge *judge, size_t index, size_t row) {
    Word error = word_at(judge->table, row, COLUMN_ERROR);
    bool has_error = *error.text != '\0' && !text_is_one_of(error.text, NO_ERROR_WORDS);
    const char *reason = has_error ? text_at(judge, row, COLUMN_ERROR) : NULL;
    Outcome outcome = OUTCOME_OK;
    bool is_stated = false;
    for (Field field = COLUMN_FAILED; field >= COLUMN_STATUS && outcome == OUTCOME_OK; field--) {
        Word word = word_at(judge->table, row, field);
        bool is_spare_code =
            field == COLUMN_STATUS && is_stated && code_of(&word) < LEAST_HTTP_CODE;
        if (*word.text != '\0' && !is_spare_code) {
            is_stated = true;
            outcome = field == COLUMN_STATUS ? outcome_of_status(judge, row, &word)
                                             : outcome_of_flag(judge, row, field, &word);
        }
    }
    if (!is_stated && (has_error || !has_time(judge->population, index))) {
        outcome = has_error ? OUTCOME_FAILED : OUTCOME_INCOMPLETE;
    }
    const char *other = outcome == OUTCOME_OK ? other_failure(judge, row) : NULL;
    if (other) {
        outcome = OUTCOME_FAILED;
        reason = reason ? reason : other;
    }
    if (outcome == OUTCOME_FAILED && !reason) {
        reason = text_at(judge, row, COLUMN_STATUS);
    }
    population_set_outcome(judge->table->reader->arena, judge->population, index, outcome, reason);
}

static void warn_of_unknown(const Judge *judge) {
    const RequestTable *table = judge->table;
    Arena *scratch = table->reader->scratch;
    Caveat caveat = {.type = &CAVEAT_UNKNOWN_STATUS,
                     .arguments = {text_list_join(scratch, &judge->unknown, "\" and \"")}};
    caveat.pointer =
        rows_pointer(scratch, &table->rows, judge->first_unknown, table->columns.of[COLUMN_STATUS]);
    reader_warn(table->reader, judge->population, caveat);
}

static bool records_outcomes(const Columns *columns) {
    return columns_have(columns, COLUMN_STATUS) || columns_have(columns, COLUMN_SUCCESS) ||
           columns_have(columns, COLUMN_FAILED) || columns_have(columns, COLUMN_ERROR);
}

void requests_read_outcomes(const RequestTable *table, const RequestGroup *group) {
    Judge judge = {.table = table, .population = group->population};
    if (!options_replay_1_0(table->reader->model->options)) {
        find_other_statuses(&judge);
    }
    for (size_t i = 0; i < group->rows.count; i++) {
        judge_row(&judge, i, group->rows.items[i]);
    }
    if (judge.unknown.count > 0) {
        warn_of_unknown(&judge);
    }
    group->population->counts = population_count_rows(group->population);
    if (!records_outcomes(&table->columns)) {
        group->population->counts.failed = NAN;
        reader_warn(table->reader, group->population,
                    (Caveat){.type = &CAVEAT_FAILURES_NOT_RECORDED});
    }
}
