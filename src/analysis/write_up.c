/* Holding a write-up against the results, and putting each ruling into words. */
#include "analysis/write_up.h"

#include "analysis/write_up/solver.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

enum {
    LEAST_DIGITS = 2 /* of the right number, however few the write-up has */
};

const char *quote_verdict_name(QuoteVerdict verdict) {
    static const char *const NAMES[] = {"untraced", "supported", "contradicted"};
    return NAMES[verdict];
}

static void solve(Solver *solver) {
    const Post *post = solver->post;
    for (size_t i = 0; i < post->tables.count; i++) {
        context_progress(arena_context(solver->arena), "Solving tables", i, post->tables.count);
        solve_table(solver, &post->tables.items[i]);
        solve_table_ratios(solver, &post->tables.items[i]);
    }
    support_by_words(solver);
    support_ratios(solver);
    blame_by_words(solver);
}

/* Where none is written, the one that the number turned out to be in. May be NULL. */
static const TextUnit *unit_of(const Numeral *numeral, const Ruling *ruling) {
    if (numeral->unit || ruling->base) {
        return numeral->unit;
    }
    double scale = ruling->datum->number != 0 ? ruling->expected / ruling->datum->number : 1;
    return unit_scaled(ruling->datum->measure->unit, scale);
}

/* A supported number is shown with a digit more, so that one can see how it was rounded. */
static const char *expected_text(Arena *arena, const Numeral *numeral, const Ruling *ruling) {
    const Amount *amount = &numeral->amounts[0];
    int decimals = amount->multiplier > 1 || amount->decimals < 0 ? 0 : amount->decimals;
    if (ruling->expected != amount->value && ruling->expected != floor(ruling->expected)) {
        int least = number_decimals_for(ruling->expected, LEAST_DIGITS);
        decimals += ruling->verdict != QUOTE_CONTRADICTED;
        decimals = decimals > least ? decimals : least;
    }
    const char *digits = number_fixed(arena, ruling->expected, decimals);
    const TextUnit *unit = unit_of(numeral, ruling);
    const char *gap = unit_dimension(unit) == DIMENSION_FACTOR ? "" : " ";
    return unit ? text_format(arena, "%s%s%s", digits, gap, unit_symbol(arena, unit)) : digits;
}

static const char *figure_of(Arena *arena, const Ruling *ruling) {
    static const char *const FORMULAS[FORMULA_COUNT] = {"ratio of", "change in", "fall in",
                                                        "share of", "difference in"};
    const char *title = ruling->datum->measure->title;
    return ruling->base ? text_format(arena, "%s %s", FORMULAS[ruling->formula], title)
                        : text_copy(arena, title);
}

static const char *run_of(Arena *arena, const Ruling *ruling) {
    const Subject *subject = ruling->datum->subject;
    if (!ruling->base) {
        return text_copy(arena, subject->name);
    }
    const char *other = ruling->base->subject == subject ? ruling->base->measure->title
                                                         : ruling->base->subject->name;
    return text_format(arena, "%s against %s", subject->name, other);
}

static const char *remark_of(Arena *arena, const Ruling *ruling) {
    TextList remarks = {0};
    if (ruling->datum->remark) {
        LIST_PUSH(arena, &remarks, ruling->datum->remark);
    }
    if (ruling->closeness == CLOSENESS_CUT) {
        LIST_PUSH(arena, &remarks, "cut off, not rounded");
    } else if (ruling->closeness == CLOSENESS_COARSE) {
        LIST_PUSH(arena, &remarks, "roughly");
    }
    if (ruling->mistaken) {
        LIST_PUSH(arena, &remarks,
                  text_format(arena, "the number written is the %s of %s",
                              ruling->mistaken->measure->title, ruling->mistaken->subject->name));
    }
    return remarks.count > 0 ? text_copy(arena, text_list_join(arena, &remarks, "; ")) : NULL;
}

static const char *why_untraced(Arena *arena, const Numeral *numeral, const Ruling *ruling) {
    if (ruling->ground == GROUND_DOUBT) {
        return text_format(
            arena, "It may be the %s of %s, which is %s, but that is not sure enough to blame it.",
            ruling->datum->measure->title, ruling->datum->subject->name,
            expected_text(arena, numeral, ruling));
    }
    if (ruling->mistaken) {
        return text_format(arena,
                           "It has the digits of the %s of %s, but its labels say otherwise.",
                           ruling->mistaken->measure->title, ruling->mistaken->subject->name);
    }
    return "No figure of the files fits both its digits and its words.";
}

static void trace(Arena *arena, Quote *quote, const Numeral *numeral, const Ruling *ruling) {
    const Datum *datum = ruling->datum;
    quote->figure = figure_of(arena, ruling);
    quote->run = run_of(arena, ruling);
    quote->expected = ruling->expected;
    quote->expected_text = expected_text(arena, numeral, ruling);
    quote->remark = remark_of(arena, ruling);
    quote->value = ruling->base ? NULL : datum->value;
    quote->source = datum->source;
    quote->pointer = text_copy(arena, datum->pointer);
    quote->why = text_format(arena, "The %s of %s is %s%s%s%s.", quote->figure, quote->run,
                             quote->expected_text, quote->remark ? " (" : "",
                             quote->remark ? quote->remark : "", quote->remark ? ")" : "");
}

/* Columns are counted on from the quote before, so that a long line is walked once. */
static void locate(Quote *quote, const Markdown *markdown, const Quote *before) {
    quote->line = markdown_line(markdown, quote->offset);
    bool goes_on = before && before->line == quote->line && before->offset <= quote->offset;
    quote->column = goes_on ? before->column : 1;
    size_t at = goes_on ? before->offset : markdown->line_starts.items[quote->line - 1];
    for (; at < quote->offset; at++) {
        quote->column += ((unsigned char)markdown->text[at] & 0xC0) != 0x80;
    }
}

static Quote *quote_of(Arena *arena, const Numeral *numeral, const Ruling *ruling) {
    const Passage *passage = numeral->passage;
    size_t first = numeral->start;
    size_t last = numeral->end - 1;
    while (passage->offsets[first] == NOT_PROSE) {
        first++;
    }
    while (passage->offsets[last] == NOT_PROSE) {
        last--;
    }
    Quote *quote = ARENA_NEW(arena, Quote);
    quote->text = text_copy_size(arena, passage->text + first, last + 1 - first);
    quote->index = numeral->index;
    quote->offset = passage->offsets[first];
    quote->last_offset = passage->offsets[last];
    quote->verdict = ruling->verdict;
    quote->expected = NAN;
    if (ruling->verdict == QUOTE_UNTRACED) {
        quote->why = why_untraced(arena, numeral, ruling);
    } else {
        trace(arena, quote, numeral, ruling);
    }
    return quote;
}

/* As a factor, at least 1. */
static double error_of(const Numeral *numeral, const Ruling *ruling) {
    double ratio = fabs(ruling->expected / numeral->amounts[0].value);
    return ratio < 1 ? 1 / ratio : ratio;
}

static void add_quotes(Arena *arena, WriteUp *write_up, const Solver *solver) {
    double worst_error = 0;
    const Quote *before = NULL;
    for (size_t i = 0; i < solver->post->numerals.count; i++) {
        const Numeral *numeral = solver->post->numerals.items[i];
        const Ruling *ruling = &solver->rulings[i];
        Quote *quote = quote_of(arena, numeral, ruling);
        locate(quote, write_up->markdown, before);
        before = quote;
        LIST_PUSH(arena, &write_up->quotes, quote);
        write_up->counts[quote->verdict]++;
        if (quote->verdict == QUOTE_CONTRADICTED &&
            (!write_up->worst || error_of(numeral, ruling) > worst_error)) {
            worst_error = error_of(numeral, ruling);
            write_up->worst = quote;
        }
    }
}

static void add_findings(Analysis *analysis, const WriteUp *write_up) {
    if (write_up->worst) {
        Finding *finding = finding_add(analysis, "write-up-contradicted", RANK_ALARM, write_up);
        finding_cite(analysis, finding, write_up->worst->value);
    } else {
        finding_add(analysis, "write-up-checked", RANK_LEAD, write_up);
    }
}

void write_up_analyse(Analysis *analysis) {
    const inquest_file *file = options_file(analysis->options, INQUEST_ROLE_WRITE_UP);
    if (!file || analysis->options->is_for_former_ids) {
        return;
    }
    Arena *arena = analysis->arena;
    WriteUp *write_up = analysis->write_up = ARENA_NEW(arena, WriteUp);
    write_up->markdown = markdown_parse(arena, file->name, file_bytes(file));
    write_up->path =
        analysis->options->write_up_path ? analysis->options->write_up_path : file->name;
    Arena *scratch = arena_child(arena);
    Post post = post_read(scratch, write_up->markdown);
    Solver solver = {
        .arena = scratch, .post = &post, .evidence = evidence_gather(scratch, analysis)};
    solver.naming = naming_new(scratch, solver.evidence);
    solver.rulings = ARENA_ARRAY(scratch, Ruling, post.numerals.count);
    solve(&solver);
    add_quotes(arena, write_up, &solver);
    find_omissions(&solver, &analysis->caveats, write_up);
    arena_release(scratch);
    add_findings(analysis, write_up);
}
