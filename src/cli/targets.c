/* Matches outputs with formats, and renders a report into them. */
#define _XOPEN_SOURCE 700

#include "cli/targets.h"

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/memory.h"
#include "cli/output.h"
#include "cli/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
    const char *format;
    const char *extension;
    bool is_document;
} OutputKind;

/* An extension's first row gives its format, unless --format picks a later one. */
static const OutputKind KINDS[] = {
    {"html", ".html", true},
    {"html", ".htm", true},
    {"pdf", ".pdf", true},
    {"md", ".md", true},
    {"md", ".markdown", true},
    {"json", ".json", false},
    {"canary", ".json", false},
    {"csv", ".csv", false},
    {"text", ".txt", false},
    {"audit", ".txt", false},
    {"comment", ".md", false},
    {"privacy", ".txt", false},
    {"privacy-json", ".json", false},
};

#define ANY ""

/* The first row with the path's extension and the format. Either may be ANY. */
static const OutputKind *find_kind(const char *path, const char *format) {
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        if ((!*path || path_has_extension(path, KINDS[i].extension)) &&
            (!*format || strcmp(format, KINDS[i].format) == 0)) {
            return &KINDS[i];
        }
    }
    return NULL;
}

bool targets_is_document(const char *path) {
    const OutputKind *kind = find_kind(path, ANY);
    return kind && kind->is_document;
}

static bool has_format(Target target, const char *format) {
    return strcmp(target.format, format) == 0;
}

static void check_format(const Arguments *arguments) {
    if (!find_kind(ANY, arguments->format)) {
        arguments_fail(
            arguments,
            memory_format("there is no format '%s'; expected html, pdf, md, "
                          "json, csv, text, audit, comment, privacy, privacy-json or canary",
                          arguments->format));
    }
    if (strcmp(arguments->format, "canary") == 0 && arguments->command->bit != FOR_CALIBRATE) {
        arguments_fail(arguments, "only 'calibrate' writes the format canary");
    }
}

static const char *format_for(const char *path, const char *preferred, const Arguments *arguments) {
    if (output_is_stdout(path) || find_kind(path, preferred)) {
        return preferred;
    }
    const OutputKind *kind = find_kind(path, ANY);
    if (!kind && !arguments->format) {
        arguments_fail(arguments, memory_format("%s: the extension names no format; use .html, "
                                                ".pdf, .md, .json, .csv or .txt, or add --format",
                                                path));
    }
    return kind ? kind->format : preferred;
}

Targets targets_choose(const Arguments *arguments, const char *default_format) {
    const char *preferred = default_format;
    if (arguments->format) {
        check_format(arguments);
        preferred = arguments->format;
    }
    Targets targets = {.count = arguments->output_count > 0 ? arguments->output_count : 1};
    targets.items = memory_allocate(targets.count * sizeof(Target));
    bool is_format_unused = arguments->format != NULL;
    for (size_t i = 0; i < targets.count; i++) {
        const char *path = arguments->output_count > 0 ? arguments->outputs[i] : "-";
        Target target = {path, format_for(path, preferred, arguments)};
        if (output_is_stdout(path) && has_format(target, "pdf") && isatty(STDOUT_FILENO)) {
            arguments_fail(arguments, "a PDF cannot go to a terminal; use -o FILE.pdf");
        }
        is_format_unused = is_format_unused && !has_format(target, preferred);
        targets.items[i] = target;
    }
    if (is_format_unused) {
        arguments_fail(arguments, memory_format("--format %s disagrees with the extension of %s",
                                                preferred, targets.items[0].path));
    }
    return targets;
}

static bool write_figure(void *folder, const char *name, const void *bytes, size_t size) {
    output_write_file(path_join(folder, name), bytes, size);
    return true;
}

static bool is_stream(const char *path) {
    struct stat status;
    return output_is_stdout(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static void write_figures(Target target, const inquest_report *report) {
    inquest_error error;
    if (is_stream(target.path)) {
        if (isatty(STDERR_FILENO)) {
            console_note("the figures were not written; -o FILE.md puts them beside the file");
        }
    } else if (inquest_report_assets(report, write_figure, path_parent(target.path), &error)) {
        console_fail("%s", error.message);
    }
}

/* 0 where the text goes to a file or a program, which may want to search its lines. */
static double terminal_width(Target target) {
    if (!has_format(target, "text") || !output_is_stdout(target.path)) {
        return 0;
    }
    const char *columns = getenv("COLUMNS");
    struct winsize size = {0};
    if (columns && *columns) {
        return (double)strtol(columns, NULL, 10);
    }
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static bool write_spelt_out(void *output, const void *bytes, size_t size) {
    return inquest_spell_out(bytes, size, output_write, output);
}

static void write_target(Target target, const inquest_report *report) {
    inquest_error error;
    Output output = output_open(target.path);
    inquest_view view = {.width = terminal_width(target)};
    bool may_meet_terminal =
        output_is_stdout(target.path) && (has_format(target, "csv") || has_format(target, "md"));
    inquest_write_fn write = may_meet_terminal ? write_spelt_out : output_write;
    if (inquest_report_render_view(report, target.format, &view, write, &output, &error)) {
        console_fail("%s", error.message);
    }
    output_close(output);
    if (has_format(target, "md")) {
        write_figures(target, report);
    }
}

/* A PDF's list holds all that the others do. The report names every file that was left out. */
static void print_warnings(Targets targets, const inquest_report *report) {
    enum {
        MOST_LINES = 5
    };
    const char *format = NULL;
    for (size_t i = 0; i < targets.count; i++) {
        format = !format || has_format(targets.items[i], "pdf") ? targets.items[i].format : format;
    }
    size_t count = 0;
    while (inquest_report_warning(report, format, count)) {
        count++;
    }
    size_t merged = count > MOST_LINES ? count - (MOST_LINES - 1) : 0;
    if (merged > 0) {
        console_note("%s; and %zu more warnings like it", inquest_report_warning(report, format, 0),
                     merged - 1);
    }
    for (size_t i = merged; i < count; i++) {
        console_note("%s", inquest_report_warning(report, format, i));
    }
}

void targets_write(Targets targets, const inquest_report *report) {
    for (size_t i = 0; i < targets.count; i++) {
        write_target(targets.items[i], report);
    }
    print_warnings(targets, report);
}
