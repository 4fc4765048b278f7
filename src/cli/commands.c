/* The table of commands, with their help. */
#include "cli/commands.h"

#include "cli/flags.h"

const Command COMMANDS[] = {
    {"report", "report FILE|DIR... [-o OUT]...", "Analyse and audit files, and write a report",
     "Analyses and audits the files and writes one report. Without -o it prints a short summary. "
     "A folder stands for all files under it, and - for standard input. A contradiction is shown "
     "in the report and does not change the exit status.",
     FOR_REPORT, command_report},
    {"check", "check FILE|DIR...", "Audit the numbers that files state",
     "Recomputes the numbers that the files state and prints the verdicts. Exits with 1 when a "
     "number is contradicted, or when the objectives given with --slo are missed.",
     FOR_CHECK, command_check},
    {"compare", "compare --base FILE... --candidate FILE... [-o OUT]...",
     "Say whether a change made things better",
     "Compares two set-ups, with a 95 % interval and a verdict for each figure. Give several runs "
     "of each side, since the run is the unit of uncertainty. Exits with 1 when a --fail-on gate "
     "fails.",
     FOR_COMPARE, command_compare},
    {"history", "history FILE|DIR... [-o OUT]...", "Say when it got slower, and with which commit",
     "Takes dated runs, or a table with a row for each run, and finds the dates on which a figure "
     "moved to a level that lasted. One bad night is listed as an outlier. Exits with 1 when a "
     "--fail-on gate fails.",
     FOR_HISTORY, command_history},
    {"calibrate", "calibrate --real FILE... --sim FILE [-o OUT]...",
     "Measure a simulator's error against real trials",
     "Pairs a simulator's requests with those of real trials by index, and reports its bias beside "
     "the spread between the trials.",
     FOR_CALIBRATE, command_calibrate},
    {"verify", "verify REPORT.pdf [FILE|DIR]...", "Recompute a PDF report from its own sources",
     "Takes the sources out of a PDF that inquest made, computes the report again and compares the "
     "two. Name any sources that were not attached after the PDF. Exits with 1 when they differ. "
     "This shows consistency; it is not a signature.",
     0, command_verify},
    {"site", "site DIR -o OUTDIR", "Turn a folder tree into a static site",
     "Writes an index, and a page and a PDF for each investigation under DIR. It replaces and "
     "removes only files that an earlier run wrote and that nobody has changed since.",
     FOR_SITE, command_site},
    {"formats", "formats", "List the input formats",
     "Lists the input formats. A file's format is recognised by its content, never by its name.", 0,
     command_formats},
    {"templates", "templates OUTDIR", "Write out the built-in templates, to edit them",
     "Writes the built-in templates and style sheet into OUTDIR, as a start for --templates. It "
     "never replaces a file.",
     FOR_TEMPLATES, command_templates},
    {0},
};
