/*
 * inquest: audited reports from the files that LLM-serving benchmarks leave behind.
 *
 * Bytes go in and bytes come out: the library opens no file, prints nothing, never exits and
 * never reads the clock. The same request gives the same bytes on every platform.
 *
 * Ownership: strings are NUL-terminated UTF-8. A pointer that a function returns belongs to the
 * handle it came from. A pointer may be NULL only where its comment says so.
 *
 * Threads: there is no shared state. A finished handle is read-only, so several threads may
 * render one report at once, provided that its allocator is thread-safe.
 *
 * Compatibility: structs and enums grow at the end only. Zero-initialise every struct.
 */
#ifndef INQUEST_H
#define INQUEST_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INQUEST_VERSION "1.1.0"

/* The version of the library that is linked. */
const char *inquest_version(void);

/* ---- Errors ---- */

/* A message spells an option as --name, or as --name 'value', in a sentence that still reads when a
 * host puts the name of its own control in that place. Indented lines quote what was typed. */

typedef enum inquest_status {
    INQUEST_OK,
    INQUEST_ERROR_USAGE,     /* an unknown option, a bad value, files in the wrong roles */
    INQUEST_ERROR_INPUT,     /* a file is empty, malformed or of the wrong shape */
    INQUEST_ERROR_UNITS,     /* a table's time columns need the "unit" option */
    INQUEST_ERROR_LIMIT,     /* an input is past a documented limit */
    INQUEST_ERROR_MEMORY,    /* an allocation failed */
    INQUEST_ERROR_OUTPUT,    /* the write callback returned false */
    INQUEST_ERROR_CANCELLED, /* the progress callback returned false */
    INQUEST_ERROR_INTERNAL   /* a fault in inquest or in one of its libraries */
} inquest_status;

typedef struct inquest_error {
    inquest_status status;
    char message[1024]; /* complete: the file, the place and the cause */
    char file[256];     /* the file's name as given; empty when no one file is at fault */
    char pointer[256];  /* a JSON pointer, or empty */
    size_t line;        /* from 1; 0 when unknown */
    size_t column;      /* in characters, from 1; 0 when unknown */
    size_t offset;      /* in bytes of the decoded text; meaningful when line is not 0 */
    char columns[512];  /* INQUEST_ERROR_UNITS: the columns without a unit, one a line */
} inquest_error;

/* ---- Requests ---- */

typedef enum inquest_role {
    INQUEST_ROLE_INPUT,     /* a file to report on */
    INQUEST_ROLE_BASE,      /* with CANDIDATE files, asks for a comparison */
    INQUEST_ROLE_CANDIDATE, /* the set-up that is compared with the base */
    INQUEST_ROLE_REAL,      /* with a SIM file, asks for a calibration: one real trial */
    INQUEST_ROLE_SIM,       /* the simulator's replay of the same requests */
    INQUEST_ROLE_META,      /* a sidecar with identity that the inputs lack */
    INQUEST_ROLE_NOTES,     /* the author's Markdown commentary */
    INQUEST_ROLE_TEMPLATE,  /* replaces the built-in template with the same base name */
    INQUEST_ROLE_FONT,      /* a TrueType fallback font for the PDF */
    INQUEST_ROLE_WRITE_UP   /* a post in Markdown, whose numbers are held against the inputs */
} inquest_role;

/* "input", "base" and so on, as outputs name them. NULL past the last role. */
const char *inquest_role_name(inquest_role role);

typedef struct inquest_file {
    const char *name;  /* shown less the folders that all inputs share; never picks the format */
    const void *bytes; /* borrowed until the handle made from it is freed; may be NULL if empty */
    size_t size;
    inquest_role role;
    const char
        *problem; /* NULL, or why the host could not read it: an input error like any other */
} inquest_file;

/* Options have the names and values of the command line's flags, without the dashes. Those that may
 * repeat there may repeat here, and a switch, such as "pool", has the value "true". "attach" is
 * "auto", "always" or "never". Flags that name a file are roles instead. With "skip-unreadable", an
 * input that cannot be read is listed in the report and the others are still used. */
typedef struct inquest_option {
    const char *name;
    const char *value;
} inquest_option;

/* Works like realloc. With size 0 it frees the block and returns NULL. */
typedef void *(*inquest_resize_fn)(void *user, void *block, size_t size);

/* Told of `done` out of `total` steps of a stage. Returns false to cancel. */
typedef bool (*inquest_progress_fn)(void *user, const char *stage, size_t done, size_t total);

/* Calls work(data) on this thread and aside(data) on any, at once if it can, and returns when both
 * have. `aside` calls none of the host's functions. The library hashes a large file so, while it
 * reads it. */
typedef void (*inquest_overlap_fn)(void *user, void (*work)(void *data), void (*aside)(void *data),
                                   void *data);

/* Receives the next piece of an output. Returns false to stop. */
typedef bool (*inquest_write_fn)(void *user, const void *bytes, size_t size);

/* Receives one whole named file. Returns false to stop. */
typedef bool (*inquest_emit_fn)(void *user, const char *name, const void *bytes, size_t size);

/* Everything but the files' bytes is copied. */
typedef struct inquest_request {
    const inquest_file *files;
    size_t file_count;
    const inquest_option *options; /* may be NULL when option_count is 0 */
    size_t option_count;
    inquest_progress_fn progress; /* may be NULL */
    inquest_resize_fn resize;     /* NULL: realloc and free */
    void *user;                   /* passed to progress, resize and overlap */
    inquest_overlap_fn overlap;   /* NULL: one after the other */
} inquest_request;

/* ---- Reports ---- */

typedef struct inquest_report inquest_report;

/* Reads, analyses and audits the files. Their roles choose between a plain report, a comparison
 * and a calibration; with the option "history" set to "true", plain inputs give a history.
 * Returns NULL on failure. Here and below, `error` may be NULL. */
inquest_report *inquest_report_load(const inquest_request *request, inquest_error *error);

/* Accepts NULL. */
void inquest_report_free(inquest_report *report);

/* Formats: "html", "pdf", "md", "json", "csv", "comment" (Markdown without figures and appendices),
 * "privacy" and "privacy-json" (the text that goes out, and what is withheld),
 * "text" (a short summary), "audit" (the checks, as text), "canary" (calibrations only), and for
 * hosts that show a report in a page of their own, "fragment" (the HTML's body), "css" and "svg"
 * (one figure). A long output comes in several pieces, and a failure may follow some of them. */
inquest_status inquest_report_render(const inquest_report *report, const char *format,
                                     inquest_write_fn write, void *user, inquest_error *error);

/* The part of a report to show, and how. A part keeps its identity limits and caveats. */
typedef struct inquest_view {
    const char *section;   /* a section's id; NULL for the whole report */
    const char *figure;    /* "svg": the figure's id */
    const char *id_prefix; /* put before every element id; may be NULL */
    double width;          /* "svg": in CSS pixels. "text": in characters. 0 for the default */
    unsigned hidden;       /* "svg": bit i hides series i */
    bool flip_scale;       /* "svg": a log axis in place of a linear one, or the reverse */
    bool bare;             /* "svg": as it stands inside the HTML, without its own caveats */
} inquest_view;

inquest_status inquest_report_render_view(const inquest_report *report, const char *format,
                                          const inquest_view *view, inquest_write_fn write,
                                          void *user, inquest_error *error);

/* Emits the SVG files that the Markdown output refers to. */
inquest_status inquest_report_assets(const inquest_report *report, inquest_emit_fn emit, void *user,
                                     inquest_error *error);

typedef struct inquest_outcome {
    size_t recomputed; /* checks, by verdict */
    size_t consistent;
    size_t contradicted;
    size_t uncheckable;
    size_t objectives_missed; /* set-ups that fall short of the "slo" target */
    size_t gates_failed;      /* "fail-on" gates that tripped */
} inquest_outcome;

inquest_outcome inquest_report_outcome(const inquest_report *report);

/* The numbers of the write-up, by verdict. All are 0 without one. */
typedef struct inquest_quotes {
    size_t supported;
    size_t contradicted;
    size_t untraced;
} inquest_quotes;

inquest_quotes inquest_report_quotes(const inquest_report *report);

/* What a host should tell its user when it renders `format`, such as a source that the PDF does
 * not attach. NULL past the last. */
const char *inquest_report_warning(const inquest_report *report, const char *format, size_t index);

/* The inputs that "skip-unreadable" left out, each with its error. NULL past the last. */
const inquest_error *inquest_report_unreadable(const inquest_report *report, size_t index);

/* ---- Verifying a PDF ---- */

typedef struct inquest_verification inquest_verification;

/* The first file is the PDF; any others are files that it does not carry. Returns NULL when the
 * PDF is damaged or was not made by inquest. */
inquest_verification *inquest_verify(const inquest_request *request, inquest_error *error);

bool inquest_verification_passed(const inquest_verification *verification);

/* What was compared and what differs, as lines of text. */
const char *inquest_verification_text(const inquest_verification *verification);

/* The report, computed again from the sources. NULL when they are missing or unreadable. */
const inquest_report *inquest_verification_report(const inquest_verification *verification);

/* Accepts NULL. */
void inquest_verification_free(inquest_verification *verification);

/* ---- Sites ---- */

/* Emits a static site for a tree of inputs. Names are relative, with "/" between folders. */
inquest_status inquest_site_build(const inquest_request *request, inquest_emit_fn emit, void *user,
                                  inquest_error *error);

/* ---- What is built in ---- */

typedef struct inquest_format {
    const char *id; /* as in the JSON output's sources[].format */
    const char *title;
    const char *description;
} inquest_format;

/* The input formats. NULL past the last. */
const inquest_format *inquest_format_at(size_t index);

/* Emits the built-in templates and style sheet. Returns false if `emit` did. */
bool inquest_templates(inquest_emit_fn emit, void *user);

/* ---- For hosts ---- */

/* Writes 64 lower-case hexadecimal digits and a NUL. */
void inquest_sha256(const void *bytes, size_t size, char hex[65]);

/* Writes text for a terminal: a character that would move the cursor or reorder a line is spelt
 * out, as "<U+001B>". Lines and tabs stay. Returns false if `write` did. */
bool inquest_spell_out(const void *bytes, size_t size, inquest_write_fn write, void *user);

/* Whether a file found in a folder is an earlier output of inquest's, and so no input. Its first
 * 64 KiB are enough to tell. */
bool inquest_is_own_output(const char *name, const void *bytes, size_t size);

/* Whether a file is a zip, tar or tar.gz archive. In a request, such a file of data stands for the
 * files inside it, which take its role and are named "results.zip/run-1.json". */
bool inquest_is_archive(const void *bytes, size_t size);

/* Emits the request's files with its archives unpacked, for a host that lists them. */
inquest_status inquest_unpack(const inquest_request *request, inquest_emit_fn emit, void *user,
                              inquest_error *error);

/* Refuses a file that is past the size limit, before the host has read it. */
inquest_status inquest_check_size(const char *name, double size, inquest_error *error);

#ifdef __cplusplus
}
#endif

#endif
