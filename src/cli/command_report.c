/* The commands that make one report: report, check, compare, history and calibrate. */
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/inputs.h"
#include "cli/memory.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/source_date.h"
#include "cli/targets.h"

/* Names never pick a format. They only tell a broken result from a log that lies beside it. */
static bool is_named_like_data(const char *name) {
    static const char *const EXTENSIONS[] = {".json", ".jsonl", ".ndjson", ".csv", ".tsv",
                                             ".gz",   ".zip",   ".tar",    ".tgz"};
    for (size_t i = 0; i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++) {
        if (path_has_extension(name, EXTENSIONS[i])) {
            return !path_has_extension(name, ".log.gz");
        }
    }
    return false;
}

/* A report on a folder lists what it could not read. A verdict must not rest on half the data. */
static void refuse_unreadable(const inquest_report *report, const Inputs *inputs,
                              const Command *command) {
    const inquest_error *error;
    for (size_t i = 0; (error = inquest_report_unreadable(report, i)); i++) {
        if (inputs_was_named(inputs, error->file) ||
            (command->bit != FOR_REPORT && is_named_like_data(error->file))) {
            console_fail("%s\nTo go on without it, add --skip-unreadable.", error->message);
        }
    }
}

static inquest_report *load(const Inputs *inputs, Arguments *arguments) {
    bool skips_by_default =
        inputs->has_folder && !arguments_has_option(arguments, "skip-unreadable");
    if (skips_by_default) {
        arguments_add_option(arguments, (inquest_option){"skip-unreadable", "true"});
    }
    inquest_error error;
    inquest_request request = inputs_request(inputs, arguments);
    inquest_report *report = inquest_report_load(&request, &error);
    if (!report) {
        console_fail("%s", error.message);
    }
    if (skips_by_default) {
        refuse_unreadable(report, inputs, arguments->command);
    }
    return report;
}

typedef struct {
    inquest_outcome checks;
    inquest_quotes quotes;
} Outcome;

static Outcome make_report(Arguments *arguments, const char *default_format) {
    Targets targets = targets_choose(arguments, default_format);
    source_date_apply(arguments);

    Inputs inputs = {0};
    for (size_t i = 0; i < targets.count; i++) {
        if (targets_is_document(targets.items[i].path)) {
            inputs_leave_out(&inputs, targets.items[i].path);
        }
    }
    inputs_read(&inputs, arguments);
    for (size_t i = 0; i < targets.count; i++) {
        output_check(targets.items[i].path);
    }

    inquest_report *report = load(&inputs, arguments);
    targets_write(targets, report);
    Outcome outcome = {inquest_report_outcome(report), inquest_report_quotes(report)};
    inquest_report_free(report);
    return outcome;
}

static void require(const Arguments *arguments, inquest_role role, const char *what) {
    if (arguments_count_role(arguments, role) == 0) {
        arguments_fail(arguments, memory_format("%s is missing", what));
    }
}

static void refuse_bare_paths(const Arguments *arguments, const char *flags) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (arguments->operands[i].role == INQUEST_ROLE_INPUT) {
            arguments_fail(arguments,
                           memory_format("%s must follow %s", arguments->operands[i].path, flags));
        }
    }
}

/* Says why the status is 1, unless standard output has shown it in words already. */
static bool has_faults(const Arguments *arguments, size_t count, const char *what) {
    if (count > 0 && (arguments->output_count > 0 || arguments->format)) {
        console_note("%s: %zu", what, count);
    }
    return count > 0;
}

Status command_report(Arguments *arguments) {
    require(arguments, INQUEST_ROLE_INPUT, "a file to report on");
    make_report(arguments, "text");
    return STATUS_DONE;
}

Status command_check(Arguments *arguments) {
    require(arguments, INQUEST_ROLE_INPUT, "a file to check");
    Outcome outcome = make_report(arguments, "audit");
    bool is_contradicted =
        has_faults(arguments, outcome.checks.contradicted, "contradicted numbers");
    bool is_missed =
        has_faults(arguments, outcome.checks.objectives_missed, "set-ups below the target");
    bool is_misquoted =
        has_faults(arguments, outcome.quotes.contradicted, "contradicted numbers in the write-up");
    bool is_diagnosed = has_faults(arguments, outcome.checks.gates_failed, "diagnoses that fail");
    return is_contradicted || is_misquoted || is_missed || is_diagnosed ? STATUS_FOUND_FAULT
                                                                        : STATUS_DONE;
}

Status command_compare(Arguments *arguments) {
    refuse_bare_paths(arguments, "--base or --candidate");
    require(arguments, INQUEST_ROLE_BASE, "--base");
    require(arguments, INQUEST_ROLE_CANDIDATE, "--candidate");
    Outcome outcome = make_report(arguments, "text");
    bool has_failed = has_faults(arguments, outcome.checks.gates_failed, "failed gates");
    return has_failed ? STATUS_FOUND_FAULT : STATUS_DONE;
}

Status command_history(Arguments *arguments) {
    require(arguments, INQUEST_ROLE_INPUT, "a file or folder of dated runs");
    arguments_add_option(arguments, (inquest_option){"history", "true"});
    Outcome outcome = make_report(arguments, "text");
    bool has_failed = has_faults(arguments, outcome.checks.gates_failed, "failed gates");
    return has_failed ? STATUS_FOUND_FAULT : STATUS_DONE;
}

Status command_calibrate(Arguments *arguments) {
    refuse_bare_paths(arguments, "--real or --sim");
    require(arguments, INQUEST_ROLE_REAL, "--real");
    require(arguments, INQUEST_ROLE_SIM, "--sim");
    make_report(arguments, "text");
    return STATUS_DONE;
}
