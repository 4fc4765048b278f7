/* Finds a table's fields by their usual names, and by the "column" option. */
#include "formats/table/columns.h"

#include "base/text.h"

#include <string.h>

/* Names are written without their unit and without anything between their words, best first. */
typedef struct FieldNames {
    const char *name;
    const char *usual;
    const char *vague;
} FieldNames;

static const FieldNames NAMES[FIELD_COUNT] = {
    [COLUMN_TTFT] = {"ttft",
                     "ttft timetofirsttoken firsttokenlatency ttftlatency firsttokendelay ftl "
                     "firsttoken",
                     ""},
    [COLUMN_FIRST_OUTPUT] = {"first_output", "firstoutput timetofirstoutput", ""},
    [COLUMN_E2E] = {"e2e",
                    "e2e e2el e2elatency e2etime endtoend endtoendlatency endtoendtime "
                    "requestlatency totallatency timetolasttoken ttlt",
                    "latency totaltime responsetime requesttime requestduration totalduration "
                    "duration elapsed elapsedtime total"},
    [COLUMN_TPOT] = {"tpot", "tpot timeperoutputtoken", ""},
    [COLUMN_ADMISSION_LAG] = {"admission_lag", "admissionlag admissiondelay", ""},
    [COLUMN_WAITING] = {"waiting", "",
                        "waiting waitingtime waittime queue queuetime queuedelay queuingdelay "
                        "queueingdelay"},
    [COLUMN_ARRIVAL] = {"arrival", "arrival arrivaltime arrivedat arrivaloffset arrivaltimestamp",
                        "starttime start startedat requeststart requeststarttime starttimestamp "
                        "startts launchtime sendtime sentat submittime submittedat timestamp ts"},
    [COLUMN_FIRST_TOKEN] = {"first_token_at", "firsttokenat firsttokentimestamp firsttokents",
                            "firsttokentime"},
    [COLUMN_FINISH] = {"finish", "",
                       "finishtime finish finishedat endtime end endedat completedat requestend "
                       "requestendtime endtimestamp endts"},
    [COLUMN_INPUT_TOKENS] = {"input_tokens",
                             "inputtokens prompttokens inputlen inputlength promptlen promptlength "
                             "inputtokencount prompttokencount isl inputsequencelength "
                             "prefilltokens contexttokens tokensin intokens",
                             "input prompt"},
    [COLUMN_OUTPUT_TOKENS] = {"output_tokens",
                              "outputtokens completiontokens generatedtokens generationtokens "
                              "outputlen outputlength outputtokencount completiontokencount osl "
                              "outputsequencelength decodetokens responsetokens gentokens "
                              "tokensout outtokens tokensgenerated",
                              "output"},
    [COLUMN_CACHED_TOKENS] = {"cached_tokens",
                              "cachedtokens cachedprefilltokens cachedprompttokens prefixhittokens",
                              ""},
    [COLUMN_REASONING_TOKENS] =
        {"reasoning_tokens",
         "reasoningtokens reasoningtokencount thinkingtokens thoughtstokencount", ""},
    [COLUMN_REQUEST_INDEX] = {"request_index", "requestindex requestidx requestid reqid",
                              "requestnumber request index idx id"},
    [COLUMN_STATUS] = {"status", "status requeststatus statuscode httpstatus httpcode outcome",
                       "result state finishreason"},
    [COLUMN_SUCCESS] = {"success", "success succeeded successful issuccess ok isok", ""},
    [COLUMN_FAILED] = {"failed", "failed isfailed iserror haserror", ""},
    [COLUMN_ERROR] = {"error",
                      "error errormessage errormsg errors err errortext errortype errorcode "
                      "exception failure failurereason",
                      ""},
    [COLUMN_MODEL] = {FIELD_MODEL, "model modelname modelid", ""},
    [COLUMN_ENGINE] = {FIELD_ENGINE, "engine backend framework", ""},
    [COLUMN_HARDWARE] = {FIELD_HARDWARE, "hardware gpuname gputype gpumodel", "gpu"},
    [COLUMN_WORKLOAD] = {FIELD_WORKLOAD, "workload dataset", ""},
    [COLUMN_QUANTIZATION] = {"quantization", "quantization quantisation quant", ""},
    [COLUMN_TENSOR_PARALLEL] = {"tensor_parallel", "tensorparallel tensorparallelsize tpsize tp",
                                ""},
    [COLUMN_WARM_UP] = {"warm_up", "warmup iswarmup", ""},
    [COLUMN_CONCURRENCY] = {"concurrency", "concurrency maxconcurrency", ""},
    [COLUMN_REQUEST_RATE] = {"request_rate", "requestrate targetqps targetrps qps rps", ""},
    [COLUMN_RUN] = {"run", "run runid trial repetition", ""},
};

enum {
    VAGUE_RANK = 1000, /* after every usual name */
    NO_RANK = 2 * VAGUE_RANK
};

const char *field_name(Field field) {
    return NAMES[field].name;
}

/* The words that say what a column holds. Of a nested member, only the last key counts. */
static Words meaning_of(const Rows *rows, const char *name, const Unit **unit) {
    Words words = words_of(rows->objects ? text_base_name(name) : name);
    bool is_axis_style = text_equal(words_from_end(&words, 1), "per") && strchr(name, '/') &&
                         text_is_one_of(words_from_end(&words, 0), "ms us ns"); /* "TTFT/ms" */
    if (is_axis_style) {
        words_remove(&words, words.count - 2, 1);
    }
    if (text_is_one_of(words_join(&words, '\0').text, NAMES[COLUMN_REQUEST_RATE].usual)) {
        return words; /* "qps" is a unit too */
    }
    *unit = key_unit_take(&words);
    while (words.count > 1 && text_is_one_of(words.items[0], "num n number of")) {
        words_remove(&words, 0, 1);
    }
    while (*unit && words.count > 1 && text_is_one_of(words_from_end(&words, 0), "in unix epoch")) {
        words.count--;
    }
    bool repeats_unit = text_equal(words_from_end(&words, 0), "tokens") &&
                        text_is_one_of(words_from_end(&words, 1), "length len tokens isl osl");
    words.count -= repeats_unit;
    return words;
}

/* Where a word stands among the space-separated `words`; NO_RANK if it is not there. */
static size_t rank_among(const char *word, const char *words) {
    size_t size = strlen(word);
    for (size_t rank = 0; *words != '\0'; rank++) {
        size_t span = strcspn(words, " ");
        if (span == size && memcmp(word, words, size) == 0) {
            return rank;
        }
        words += span + (words[span] == ' ');
    }
    return NO_RANK;
}

static size_t first_filled_row(const Rows *rows, size_t column) {
    size_t row = 0;
    while (row < rows->count && (rows->table ? csv_peek(rows->table, row, column).size == 0
                                             : !json_peek(json_peek_at(rows->objects, row),
                                                          rows->columns.items[column]))) {
        row++;
    }
    return row;
}

/* "output" may be a count or a text, and "gpu" a name or an index. */
static bool content_suits(const Rows *rows, size_t column, Field field) {
    bool wants_number = field < COLUMN_ARRIVAL || (field > COLUMN_FINISH && field < COLUMN_STATUS);
    if (!wants_number && field != COLUMN_HARDWARE) {
        return true;
    }
    size_t row = first_filled_row(rows, column);
    return row < rows->count && rows_is_number(rows, row, column) == wants_number;
}

static size_t rank_for(const Rows *rows, size_t column, Field field, const char *meaning) {
    bool is_nested = rows->objects && strchr(rows->columns.items[column], '/');
    size_t rank = rank_among(meaning, NAMES[field].usual);
    if (is_nested) {
        return rank < NO_RANK && field < COLUMN_REQUEST_INDEX ? rank + VAGUE_RANK / 2 : NO_RANK;
    }
    size_t vague_rank = rank_among(meaning, NAMES[field].vague);
    if (rank == NO_RANK && vague_rank < NO_RANK && content_suits(rows, column, field)) {
        return VAGUE_RANK + vague_rank;
    }
    return rank;
}

static void assign(Columns *columns, Field field, size_t column, const Unit *unit) {
    for (Field other = 0; other < FIELD_COUNT; other++) {
        columns->of[other] = columns->of[other] == column ? NO_COLUMN : columns->of[other];
    }
    columns->of[field] = column;
    columns->units[field] = key_unit_is_time(unit) ? unit : NULL;
    columns->is_vague[field] = false;
}

Columns columns_match(const Rows *rows) {
    Columns columns = {0};
    size_t ranks[FIELD_COUNT];
    for (Field field = 0; field < FIELD_COUNT; field++) {
        columns.of[field] = NO_COLUMN;
        ranks[field] = NO_RANK;
    }
    for (size_t column = 0; column < rows->columns.count; column++) {
        const Unit *unit = NULL;
        Words words = meaning_of(rows, rows->columns.items[column], &unit);
        Phrase meaning = words_join(&words, '\0');
        for (Field field = 0; field < FIELD_COUNT; field++) {
            bool unit_suits = !unit || (field <= COLUMN_FINISH) == key_unit_is_time(unit);
            size_t rank = unit_suits ? rank_for(rows, column, field, meaning.text) : NO_RANK;
            bool adds_unit =
                rank < NO_RANK && rank == ranks[field] && unit && !columns.units[field];
            if (rank < ranks[field] || adds_unit) {
                ranks[field] = rank;
                assign(&columns, field, column, unit);
                columns.is_vague[field] = rank >= VAGUE_RANK;
            }
        }
    }
    return columns;
}

bool column_names_status(const Rows *rows, size_t column) {
    const Unit *unit = NULL;
    Words words = meaning_of(rows, rows->columns.items[column], &unit);
    Phrase meaning = words_join(&words, '\0');
    return text_is_one_of(meaning.text, NAMES[COLUMN_STATUS].usual) ||
           text_is_one_of(meaning.text, "state finishreason stopreason donereason");
}

/* The field may carry its unit, as in "ttft_ms=first". */
static Field parse_field(const Reader *reader, const char *option, const Unit **unit) {
    const char *name = text_copy_size(reader->scratch, option, strcspn(option, "="));
    Words words = words_of(name);
    *unit = key_unit_take(&words);
    TextList names = {0};
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (strchr(option, '=') && text_equal(words_join(&words, '_').text, field_name(field))) {
            return field;
        }
        LIST_PUSH(reader->scratch, &names, field_name(field));
    }
    context_fail(arena_context(reader->scratch), INQUEST_ERROR_USAGE,
                 "--column %s: expected FIELD=COLUMN, where FIELD is %s", option,
                 text_list_join(reader->scratch, &names, " or "));
}

static _Noreturn void fail_for_column(const Reader *reader, const Rows *rows, const char *option) {
    context_fail_at(arena_context(reader->scratch), INQUEST_ERROR_INPUT,
                    (Place){.file = reader->input->name},
                    "--column %s: there is no such column; the columns are %s", option,
                    text_list_join(reader->scratch, &rows->columns, " and "));
}

void columns_apply_mapping(const Reader *reader, const Rows *rows, Columns *columns) {
    const FileOptions *options = &reader->options;
    const char *unmet[FIELD_COUNT] = {0};
    for (size_t i = 0; i < options->columns.count; i++) {
        const char *option = options->columns.items[i];
        const Unit *unit = NULL;
        Field field = parse_field(reader, option, &unit);
        const char *name = strchr(option, '=') + 1;
        size_t column = *name == '\0' ? NO_COLUMN : rows_find_column(rows, name);
        if (column == NO_COLUMN && *name != '\0') {
            unmet[field] = option;
            continue;
        }
        const Unit *own_unit = NULL;
        meaning_of(rows, name, &own_unit);
        assign(columns, field, column, own_unit ? own_unit : unit);
    }
    /* Among several files, a mapping may be meant for another. */
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (unmet[field] && !columns_have(columns, field)) {
            fail_for_column(reader, rows, unmet[field]);
        }
    }
}
