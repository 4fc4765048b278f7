/* Quotations of a file’s own words. */
#ifndef CAVEATS_QUOTATIONS_H
#define CAVEATS_QUOTATIONS_H

#include "caveats/type.h"

static const CaveatType QUOTE_FILES_CAVEAT = {
    .code = "caveat",
    .severity = SEVERITY_CAUTION,
    .label = "The file’s caveat",
};

static const CaveatType QUOTE_FILES_LIMIT = {
    .code = "limit",
    .severity = SEVERITY_CAUTION,
    .label = "The file’s limit",
};

static const CaveatType QUOTE_FILES_WARNING = {
    .code = "warning",
    .severity = SEVERITY_CAUTION,
    .label = "The file’s warning",
};

static const CaveatType QUOTE_FILES_NOTE = {
    .code = "note",
    .severity = SEVERITY_NOTE,
    .label = "The file’s note",
};

static const CaveatType QUOTE_FILES_INTERPRETATION = {
    .code = "interpretation",
    .severity = SEVERITY_NOTE,
    .label = "The file’s interpretation",
};

static const CaveatType QUOTE_STATUS = {
    .code = "status",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_STATUS,
    .label = "Status",
};

static const CaveatType QUOTE_VERDICT = {
    .code = "status",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_STATUS,
    .label = "Verdict",
};

static const CaveatType QUOTE_CONCLUSION = {
    .code = "conclusion",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_CONCLUSION,
    .label = "Conclusion",
};

static const CaveatType QUOTE_DECISION = {
    .code = "conclusion",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_CONCLUSION,
    .label = "Decision",
};

static const CaveatType QUOTE_SUMMARY = {
    .code = "conclusion",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_CONCLUSION,
    .label = "Summary",
};

static const CaveatType QUOTE_HOW_TTFT_IS_TIMED = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "How TTFT is timed",
};

static const CaveatType QUOTE_HOW_FIRST_OUTPUT_IS_TIMED = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "How first output is timed",
};

static const CaveatType QUOTE_HOW_TOKEN_TIME_IS_COMPUTED = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "How token time is computed",
};

static const CaveatType QUOTE_WHAT_GENERATION_TIME_IS = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "What generation time is",
};

static const CaveatType QUOTE_HOW_DECODE_RATE_IS_COMPUTED = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "How decode rate is computed",
};

static const CaveatType QUOTE_HOW_PREFILL_RATE_IS_COMPUTED = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "How prefill rate is computed",
};

static const CaveatType QUOTE_THE_CLOCK = {
    .code = "methodology",
    .severity = SEVERITY_NOTE,
    .label = "The clock",
};

static const CaveatType QUOTE_PAIRING_OF_ROWS = {
    .code = "pairing",
    .severity = SEVERITY_CAUTION,
    .kind = CAVEAT_IDENTITY,
    .label = "Pairing of rows",
};

static const CaveatType QUOTE_HOW_TO_READ_THE_DRAIN = {
    .code = "interpretation",
    .severity = SEVERITY_NOTE,
    .label = "How to read the drain",
};

static const CaveatType QUOTE_WHICH_REQUESTS_COUNT = {
    .code = "note",
    .severity = SEVERITY_NOTE,
    .label = "Which requests count",
};

static const CaveatType QUOTE_HOW_TTFT_WAS_TIMED = {
    .code = "method",
    .severity = SEVERITY_NOTE,
    .label = "How TTFT was timed",
};

static const CaveatType QUOTE_HOW_PERCENTILES_ARE_TAKEN = {
    .code = "method",
    .severity = SEVERITY_NOTE,
    .label = "How percentiles are taken",
};

static const CaveatType QUOTE_HOW_THROUGHPUT_IS_TAKEN = {
    .code = "method",
    .severity = SEVERITY_NOTE,
    .label = "How throughput is taken",
};

static const CaveatType QUOTE_WORKLOAD = {
    .code = "workload",
    .severity = SEVERITY_NOTE,
    .label = "Workload",
};

static const CaveatType QUOTE_INSTRUMENTATION_LIMIT = {
    .code = "instrumentation-limit",
    .severity = SEVERITY_CAUTION,
    .label = "Instrumentation limit",
};

static const CaveatType QUOTE_THROUGHPUT_IS_AN_ESTIMATE = {
    .code = "throughput-estimate",
    .severity = SEVERITY_CAUTION,
    .label = "Throughput is an estimate",
};

static const CaveatType QUOTE_ON_THE_KV_FIGURE = {
    .code = "note",
    .severity = SEVERITY_NOTE,
    .label = "On the KV figure",
};

static const CaveatType QUOTE_IDENTITY_LIMIT_OF_THE_PROBE = {
    .code = "identity-limit",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Identity limit of the probe",
};

static const CaveatType QUOTE_HOW_THE_PROBE_WAS_TIMED = {
    .code = "method",
    .severity = SEVERITY_NOTE,
    .label = "How the probe was timed",
};

static const CaveatType QUOTE_ON_THE_PROBE = {
    .code = "note",
    .severity = SEVERITY_NOTE,
    .label = "On the probe",
};

static const CaveatType QUOTE_IDENTITY_LIMIT = {
    .code = "identity-limit",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Identity limit",
};

static const CaveatType QUOTE_LIMITS_OF_THE_MEMORY_FIGURES = {
    .code = "limitation",
    .severity = SEVERITY_CAUTION,
    .label = "Limits of the memory figures",
};

static const CaveatType QUOTE_PAIRING_OF_LOGS = {
    .code = "pairing",
    .severity = SEVERITY_CAUTION,
    .kind = CAVEAT_IDENTITY,
    .label = "Pairing of logs",
};

static const CaveatType QUOTE_DECLARED_IDENTITY_LIMIT = {
    .code = "declared-identity-limit",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Declared by the author",
};

static const CaveatType QUOTE_DECLARED_BY_THE_AUTHOR = {
    .code = "declared-caveat",
    .severity = SEVERITY_CAUTION,
    .label = "Declared by the author",
};

#endif
