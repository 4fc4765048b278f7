/* The settings that are stated of one run, as facts and load labels. */
#include "formats/settings/settings.h"

#include "base/date.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/recaps.h"
#include "formats/harness/identity.h"
#include "input/private.h"

#include <math.h>
#include <string.h>

enum {
    MOST_FACT_SIZE = 200
};

typedef struct Known Known;

struct Known {
    const char *field;
    FactKind kind;
    const char *names; /* in lower case, with nothing between their words */
    void (*take)(Settings *settings, const Known *known, const Entry *entry);
};

Settings settings_new(Reader *reader, Population *run) {
    Settings settings = {.reader = reader, .run = run, .asked = {NULL, NAN, NAN, NAN, NULL}};
    for (size_t i = 0; i < run->facts.count; i++) {
        if (run->facts.items[i].origin == FACT_RECORDED) {
            map_put(reader->scratch, &settings.fields, run->facts.items[i].field, run);
        }
    }
    return settings;
}

void settings_add(Settings *settings, const char *field, FactKind kind, const char *value,
                  const char *pointer) {
    Reader *reader = settings->reader;
    if (!value || map_get(&settings->fields, field)) {
        return;
    }
    map_put(reader->scratch, &settings->fields, text_copy(reader->scratch, field), settings->run);
    bool is_one =
        text_equal(value, "1") && (text_ends_with(field, "_parallel") || kind == FACT_LOAD);
    Fact fact = {
        .field = field, .pointer = pointer, .kind = kind, .is_detail = settings->is_detail};
    fact.value = text_shortened(reader->scratch, value, MOST_FACT_SIZE);
    fact.is_usual = is_one || text_is_one_of(value, "false auto");
    model_add_fact(reader->model, reader->source, settings->run, fact);
}

/* One spelling for each value, so that "0.90" and "0,9", or "True" and "true", are alike. */
static const char *value_of(Settings *settings, const Entry *entry) {
    Arena *arena = settings->reader->scratch;
    const char *text = entry_text(entry);
    Amount amount = entry_peek_amount(entry);
    if (amount.kind == NUMERAL_MISSING) {
        return entry->node && text ? text : NULL;
    }
    if (amount.kind == NUMERAL_NUMBER && !amount.unit && fabs(amount.value) < 1e15) {
        return number_exact(arena, amount.value);
    }
    const char *lower = text_lower(arena, text);
    return text_is_one_of(lower, "true false") ? lower : text;
}

static void take_value(Settings *settings, const Known *known, const Entry *entry) {
    settings_add(settings, known->field, known->kind, value_of(settings, entry), entry->pointer);
}

/* As it is written: a version 0.10 is not 0.1, and a commit 12e4 is no number. */
static void take_text(Settings *settings, const Known *known, const Entry *entry) {
    const char *text = entry_text(entry);
    if (entry_peek_amount(entry).kind != NUMERAL_MISSING) {
        settings_add(settings, known->field, known->kind, text, entry->pointer);
    }
}

static void take_load(Settings *settings, const Known *known, const Entry *entry) {
    double load = entry_text(entry) ? entry_peek_amount(entry).value : NAN;
    if (load > 0 && !labels_find(settings->run->labels, known->field)) {
        identity_set_load(settings->reader, settings->run, known->field, load);
    } else if (isnan(load) && !text_equal(entry->text, "not set")) {
        settings_add(settings, "load", FACT_LOAD, value_of(settings, entry), entry->pointer);
    }
}

static void take_length(Settings *settings, const Known *known, const Entry *entry) {
    Asked *asked = &settings->asked;
    double *length = *known->field == 'i' ? &asked->input_length : &asked->output_length;
    Entry count = *entry;
    count.mark = entry->mark ? entry->mark : MARK_POINT;
    Amount amount = entry_peek_amount(&count);
    if (amount.kind == NUMERAL_TEXT) {
        take_text(settings, known, entry); /* such as "8K" */
    } else if (entry_text(entry) && isnan(*length) && amount.value > 0) {
        *length = amount.value;
        asked->pointer = asked->pointer ? asked->pointer : entry->pointer;
    }
}

static void take_dataset(Settings *settings, const Known *known, const Entry *entry) {
    (void)known;
    const char *name = value_of(settings, entry);
    if (name && !settings->asked.dataset) {
        settings->asked.dataset = name;
        settings->asked.pointer = entry->pointer;
    }
}

static void take_hardware(Settings *settings, const Known *known, const Entry *entry) {
    bool is_count = entry_peek_amount(entry).value <= 72; /* 4090 is a card */
    settings_add(settings, is_count ? FIELD_GPU_COUNT : known->field, known->kind,
                 value_of(settings, entry), entry->pointer);
}

static void take_backend(Settings *settings, const Known *known, const Entry *entry) {
    const char *name = value_of(settings, entry);
    if (name && !population_fact(settings->run, FIELD_ENGINE)) {
        identity_infer_engine_from(settings->reader, settings->run,
                                   text_lower(settings->reader->scratch, name), entry->pointer);
    }
    settings_add(settings, known->field, known->kind, name, entry->pointer);
}

static void take_tokenizer(Settings *settings, const Known *known, const Entry *entry) {
    const Fact *model = population_fact(settings->run, FIELD_MODEL);
    if (!model || !text_equal(model->value, entry_text(entry))) {
        take_text(settings, known, entry);
    }
}

/* A date that may be read two ways stays as it is written. */
static void take_date(Settings *settings, const Known *known, const Entry *entry) {
    Reader *reader = settings->reader;
    const char *text = entry_text(entry);
    if (!text) {
        return;
    }
    DateMatch match = date_parse(text, strlen(text), settings->date_order);
    if (match.kind == DATE_NONE && date_from_number(entry_peek_amount(entry).value, &match.date)) {
        match.kind = DATE_FOUND;
    }
    if (match.kind != DATE_NONE) {
        text = match.kind == DATE_FOUND ? date_text(reader->scratch, match.date) : text;
        settings_add(settings, known->field, known->kind, text, entry->pointer);
    }
    if (match.kind == DATE_AMBIGUOUS) {
        reader_warn(reader, settings->run, (Caveat){.type = &CAVEAT_DAY_OR_MONTH});
    }
}

static const Known KNOWN[] = {
    {FIELD_MODEL, FACT_SYSTEM, "model modelid modelname modelnames modelpath", take_text},
    {FIELD_ALIAS, FACT_SYSTEM, "servedmodelname", take_tokenizer},
    {FIELD_REVISION, FACT_SYSTEM, "revision modelrevision", take_text},
    {FIELD_ENGINE, FACT_SYSTEM, "engine framework inferenceengine runtime", take_text},
    {FIELD_ENGINE_VERSION, FACT_SYSTEM,
     "engineversion frameworkversion version vllmversion sglangversion tensorrtllmversion",
     take_text},
    {FIELD_HARDWARE, FACT_SYSTEM, "hardware gpu gputype gpuname gpumodel accelerator device hw",
     take_hardware},
    {"client_backend", FACT_SYSTEM, "backend endpointtype", take_backend},
    {"tokenizer", FACT_SYSTEM, "tokenizer tokenizerid tokenizerpath", take_tokenizer},
    {FIELD_GPU_COUNT, FACT_SYSTEM, "gpucount numgpus ngpus gpus worldsize", take_value},
    {"tensor_parallel", FACT_SYSTEM, "tp tpsize tensorparallel tensorparallelsize", take_value},
    {"pipeline_parallel", FACT_SYSTEM, "pp ppsize pipelineparallel pipelineparallelsize",
     take_value},
    {"data_parallel", FACT_SYSTEM, "dp dpsize dataparallel dataparallelsize", take_value},
    {"expert_parallel", FACT_SYSTEM, "ep epsize expertparallelsize", take_value},
    {"quantization", FACT_SYSTEM, "quantization quantisation quant precision dtype", take_text},
    {"configuration", FACT_SYSTEM, "config configuration variant setup", take_text},
    {"label", FACT_SYSTEM, "label", take_text},
    {FIELD_WORKLOAD, FACT_WORKLOAD, "workload dataset datasetname publicdataset", take_dataset},
    {"input_length", FACT_WORKLOAD,
     "inputlen inputlength inputtokens inputlengthtokens isl promptlen promptlength prompttokens "
     "randominputlen randominput syntheticinputtokensmean prompttokensmean",
     take_length},
    {"output_length", FACT_WORKLOAD,
     "outputlen outputlength outputtokens outputlengthtokens osl genlen maxtokens maxnewtokens "
     "randomoutputlen randomoutput outputtokensmean",
     take_length},
    {"burstiness", FACT_LOAD, "burstiness", take_value},
    {"concurrency", FACT_LOAD,
     "concurrency maxconcurrency maximumconcurrency maxrequestconcurrency conc users parallel "
     "maximumrequestconcurrency numberofconcurrency numconcurrency concurrentusers clients "
     "concurrentrequests",
     take_load},
    {"request_rate", FACT_LOAD,
     "requestrate requestratereqpers requestraterps requestrateqps requestrateconfiguredrps rate "
     "trafficrequestrate targetqps targetrps qps rps",
     take_load},
    {FIELD_DATE, FACT_INCIDENTAL,
     "date datetime timestamp time day night rundate testtime starttime startedat createdat",
     take_date},
    {FIELD_COMMIT, FACT_INCIDENTAL, "commit commitid commitsha commithash sha gitsha gitcommit",
     take_text},
    {FIELD_RUN_NAME, FACT_SYSTEM,
     "name runname experiment experimentname test testname case benchmarkname jobname", take_text},
    {"suite_name", FACT_SYSTEM, "suite suitename", take_text},
    {"run_id", FACT_INCIDENTAL,
     "run runid runnumber repeat repetition rep trial iteration iter attempt round", take_text},
    {"seed", FACT_INCIDENTAL, "seed randomseed", take_text},
};

static const Known *known_as(const char *label) {
    Words words = words_of(label);
    Phrase name = words_join(&words, '\0');
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (text_is_one_of(name.text, KNOWN[i].names)) {
            return &KNOWN[i];
        }
    }
    return NULL;
}

const char *setting_field(const char *label) {
    const Known *known = known_as(label);
    return known ? known->field : NULL;
}

bool settings_take(Settings *settings, const Entry *entry) {
    const Known *known = known_as(entry->label);
    if (known) {
        known->take(settings, known, entry);
    }
    return known != NULL;
}

/* Runs that differ in a withheld value are still unlike: its stand-in has a digest. One without is
 * a credential, which is no part of a set-up. */
void settings_keep(Settings *settings, const Entry *entry) {
    Words words = words_of(entry->label);
    const char *value = value_of(settings, entry);
    if (words.count == 0 || !value || (private_is_withheld(value) && !private_has_digest(value))) {
        return;
    }
    bool was_detail = settings->is_detail;
    settings->is_detail |= private_is_withheld(value);
    settings_add(settings, words_join(&words, '_').text, FACT_SYSTEM, value, entry->pointer);
    settings->is_detail = was_detail;
}
