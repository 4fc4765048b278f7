/* Every option of every command. */
#include "cli/flags.h"

enum {
    FOR_ONE_REPORT = FOR_REPORT | FOR_CHECK | FOR_COMPARE | FOR_CALIBRATE | FOR_HISTORY,
    FOR_ANY_REPORT = FOR_ONE_REPORT | FOR_SITE
};

const Flag FLAGS[] = {
    {"base", "FILE...", "The runs of the set-up to compare against.", FOR_COMPARE,
     .kind = FLAG_PATHS, .role = INQUEST_ROLE_BASE},
    {"candidate", "FILE...", "The runs of the changed set-up.", FOR_COMPARE, .kind = FLAG_PATHS,
     .role = INQUEST_ROLE_CANDIDATE},
    {"real", "FILE...", "A per-request file for each real trial.", FOR_CALIBRATE,
     .kind = FLAG_PATHS, .role = INQUEST_ROLE_REAL},
    {"sim", "FILE...", "The simulator's replay of the same requests.", FOR_CALIBRATE,
     .kind = FLAG_PATHS, .role = INQUEST_ROLE_SIM},

    {"output", "OUT",
     "Write to OUT, in the format that its extension names: .html, .pdf, .md, .json, .csv or "
     ".txt. May repeat.",
     FOR_ONE_REPORT, .kind = FLAG_OUTPUT, .letter = 'o'},
    {"output", "OUTDIR", "The folder to write into. It is made if it is missing.",
     FOR_SITE | FOR_TEMPLATES, .kind = FLAG_OUTPUT, .letter = 'o'},
    {"format", "FORMAT",
     "The format of standard output: html, pdf, md, json, csv, text (a summary), comment (Markdown "
     "for a pull request), audit (the "
     "checks), privacy or privacy-json (the text that goes out, and what is withheld), or for "
     "calibrate, canary.",
     FOR_ONE_REPORT, .kind = FLAG_FORMAT},

    {"slo", "RULE",
     "An objective for each request or for a statistic: 'ttft_ms<=1000', 'p99(tpot_ms)<=20'. May "
     "repeat.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"slo-target", "SHARE", "The share of requests that must meet the objectives, such as 0.95.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"fail-on", "GATE",
     "Exit with 1 when the candidate is worse by more than a threshold, as in 'ttft:p95:5%'. May "
     "repeat.",
     FOR_COMPARE, .kind = FLAG_OPTION},
    {"fail-on", "GATE",
     "Exit with 1 when the current level is worse than the one before by more than a threshold, as "
     "in 'output_throughput:5%'. May repeat.",
     FOR_HISTORY, .kind = FLAG_OPTION},
    {"fail-unclear", NULL, "Also fail a gate that is past its threshold but within the noise.",
     FOR_COMPARE, .kind = FLAG_OPTION, .option = {"fail-unclear", "true"}},
    {"fail-on-diagnosis", "CODE",
     "Exit with 1 when a run gets this diagnosis, such as 'saturated', or 'any'. May repeat.",
     FOR_CHECK | FOR_COMPARE | FOR_HISTORY, .kind = FLAG_OPTION},

    {"history", NULL, "Read dated runs as a history, as the command 'history' does.", FOR_REPORT,
     .kind = FLAG_OPTION, .option = {"history", "true"}},
    {"write-up", "FILE.md",
     "A post whose numbers are held against the results. With check, exit with 1 when one is "
     "contradicted.",
     FOR_ONE_REPORT, .kind = FLAG_PATH, .role = INQUEST_ROLE_WRITE_UP},

    {"column", "[FILE:]FIELD=COLUMN",
     "Read a field from a table's column of another name. May repeat.", FOR_ANY_REPORT,
     .kind = FLAG_OPTION},
    {"unit", "[FILE:][COLUMN=]UNIT",
     "The unit of a table's time column, or of all that name none: s, ms, us or ns. May repeat.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"group-by", "[FILE:]COLUMN", "Split a table into populations by a column. May repeat.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"setup", "NAME=PATH",
     "Name the set-up of a file, a folder or a pattern, and pool its repeats. May repeat.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"pool", NULL, "Take the runs as repeats, whatever their names. What they record still counts.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION, .option = {"pool", "true"}},
    {"rename", "OLD=NEW", "Show a set-up under another name. May repeat.", FOR_REPORT | FOR_CHECK,
     .kind = FLAG_OPTION},
    {"hide", "NAME", "Leave a set-up out. May repeat.", FOR_REPORT | FOR_CHECK,
     .kind = FLAG_OPTION},
    {"price", "[NAME=]DOLLARS",
     "The price of one GPU for an hour, for all set-ups or those of a name. May repeat.",
     FOR_REPORT | FOR_CHECK | FOR_COMPARE, .kind = FLAG_OPTION},
    {"gpus", "[NAME=]COUNT",
     "How many GPUs the set-ups have, where their files do not say. May repeat.",
     FOR_REPORT | FOR_CHECK | FOR_COMPARE, .kind = FLAG_OPTION},
    {"axes", "X,Y", "The frontier chart's axes, such as 'p99(ttft),output_throughput'.", FOR_REPORT,
     .kind = FLAG_OPTION},
    {"meta", "FILE", "A sidecar with the identity and caveats that the inputs lack.",
     FOR_ANY_REPORT, .kind = FLAG_PATH, .role = INQUEST_ROLE_META},
    {"skip-unreadable", NULL, "List the inputs that cannot be read, and go on with the others.",
     FOR_ONE_REPORT, .kind = FLAG_OPTION, .option = {"skip-unreadable", "true"}},

    {"detail", "LEVEL",
     "How much to show: brief, standard (the default) or full. JSON and CSV always hold "
     "everything.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"title", "TEXT", "The title.", FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"author", "TEXT", "The author.", FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"date", "YYYY-MM-DD", "The date. The default is SOURCE_DATE_EPOCH, then the inputs' own.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"notes", "FILE.md", "Your commentary, in which {{value-id}} prints a computed value.",
     FOR_ONE_REPORT, .kind = FLAG_PATH, .role = INQUEST_ROLE_NOTES},
    {"templates", "DIR", "Templates and a style sheet to use in place of the built-in ones.",
     FOR_ANY_REPORT, .kind = FLAG_PATH, .role = INQUEST_ROLE_TEMPLATE},

    {"paper", "SIZE", "The PDF's paper: a4 (the default) or letter.", FOR_ANY_REPORT,
     .kind = FLAG_OPTION},
    {"font", "FILE.ttf", "A TrueType font for the characters that the PDF's own font lacks.",
     FOR_ANY_REPORT, .kind = FLAG_PATH, .role = INQUEST_ROLE_FONT},
    {"show", "POINTER",
     "Release the text at a place that --format privacy lists as withheld. May repeat.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION},
    {"attach", NULL, "Attach the original inputs to the PDF, with any text that is withheld.",
     FOR_ANY_REPORT, .kind = FLAG_OPTION, .option = {"attach", "always"}},
    {"no-attach", NULL, "Attach no input to the PDF.", FOR_ANY_REPORT, .kind = FLAG_OPTION,
     .option = {"attach", "never"}},
    {0},
};
