/* What the user asked for, beside the inputs: all that shapes a report's content. */
#ifndef MODEL_OPTIONS_H
#define MODEL_OPTIONS_H

#include "base/bytes.h"
#include "base/list.h"
#include "base/map.h"

typedef enum Task {
    TASK_REPORT,
    TASK_COMPARE,
    TASK_CALIBRATE,
    TASK_HISTORY
} Task;
typedef enum Paper {
    PAPER_A4,
    PAPER_LETTER
} Paper;
typedef enum Detail {
    DETAIL_BRIEF,
    DETAIL_STANDARD,
    DETAIL_FULL
} Detail;
typedef enum AttachPolicy {
    ATTACH_AUTO,
    ATTACH_ALWAYS,
    ATTACH_NEVER
} AttachPolicy;

/* The version of the rules that say which runs pool. A PDF records it, to be verified by it. */
typedef enum GroupingRule {
    GROUPING_OF_1_0 = 1,
    GROUPING_BY_SETUP = 2
} GroupingRule;

typedef LIST(inquest_file) FileList;
typedef LIST(inquest_option) OptionList;

/* The file that a cleaned copy stands for, where the copy is read in its place. */
typedef struct Original {
    const char *sha256;
    size_t size;
    TextList withheld; /* the places that were emptied */
    TextList remarks;  /* see input_decoding_remarks */
    Bytes bytes;       /* the data is NULL where only the copy is at hand */
} Original;

typedef struct Options {
    Task task;
    const char *title; /* these three are NULL unless given */
    const char *author;
    const char *date; /* ISO 8601: YYYY-MM-DD, perhaps with a time */
    Detail detail;
    Paper paper;
    AttachPolicy attach;
    bool skip_unreadable;
    bool fails_unclear; /* a gate that the runs cannot decide fails */
    const char *axes;   /* of the frontier chart, as typed; may be NULL */
    bool pools;         /* the files are repeats, whatever their names */
    GroupingRule grouping;
    bool is_for_former_ids; /* a replay of 1.0 whose values enter a report of this release */
    double slo_target;      /* a share, above 0 and at most 1; NAN unless given */
    TextList slo;           /* the repeatable options, as typed: their users parse them */
    TextList setups;
    TextList show;
    TextList hide;
    TextList rename;
    TextList prices;
    TextList gpus;
    TextList fail_on;
    TextList fail_on_diagnosis;
    TextList units; /* of these three, the values for every file: see file_options.h */
    TextList columns;
    TextList group_by;
    Map by_path;                /* the values for one file or folder */
    Map setup_by_file;          /* the names that "setup" gives */
    OptionList given;           /* all of the above as name and value, in a fixed order */
    const char *shared_folders; /* what the data files' names have lost */
    const char *write_up_path;  /* with its folders, for messages that an editor follows */
    FileList files;             /* every file of the request, under the name that reports show */
    const Original *const *originals; /* NULL, or for each of the files its own or NULL */
} Options;

/* Fails with INQUEST_ERROR_USAGE on a bad option, or on roles that do not go together. */
Options *options_parse(Arena *arena, const inquest_request *request);

/* Whether an option bears on the results, and not only on how they are presented. */
bool option_changes_numbers(const char *name);

/* The first file in a role, or NULL. */
const inquest_file *options_file(const Options *options, inquest_role role);

/* Whether files in this role hold measurements. */
bool role_is_data(inquest_role role);

/* "input", "base" and so on: as stored in outputs. NULL past the last role. */
const char *role_name(inquest_role role);

Bytes file_bytes(const inquest_file *file);

/* Whether a PDF of 1.0.0 is being computed again. It verifies as the document that it is, so every
 * figure that has been corrected since must then come out as it did. */
bool options_replay_1_0(const Options *options);

#endif
