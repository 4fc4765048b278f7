/* How the files of a calibration pair up, and what fails to. */
#include "report/calibration/topics.h"

static void say_pairing(const Story *story, Node *parent) {
    const Pairing *pairing = story->calibration->pairing;
    size_t total = (size_t)pairing->paired->n;
    prose(story->composer, parent, "{bare} of {counted} pair up across the files", pairing->paired,
          total, "request");
    if (pairing->unequal->number > 0) {
        prose(story->composer, parent, ", and {bare} of those {text} in token counts",
              pairing->unequal, pairing->unequal->number == 1 ? "differs" : "differ");
    }
}

static void say_paired_bias(const Story *story, Node *finding) {
    const Pairing *pairing = story->calibration->pairing;
    const Value *biases[LATENCY_COUNT];
    for (Latency latency = 0; latency < LATENCY_COUNT; latency++) {
        biases[latency] = pairing->errors[latency].mean_bias;
    }
    if (pairing->unpaired->number > 0) {
        story_say_latencies(story, finding, ". Over those alone, the bias of the mean is ", biases);
    }
}

static void add_files(const Story *story, Node *section) {
    Table *table =
        table_begin(story->composer, section, "files-table", "The replays and their files.");
    table_column(table, "Replay");
    table_column(table, "File");
    table_column(table, "Rows");
    table_column(table, "Without a reply");
    for (size_t i = 0; i < story->calibration->replays.count; i++) {
        const Replay *replay = &story->calibration->replays.items[i];
        table_text(table, replay->title);
        prose(story->composer, table_cell(table), "{code}", replay->population->source->name);
        table_value(table, replay->requests);
        table_value(table, replay->unsuccessful);
    }
    table_end(table);
}

static void add_mismatches(const Story *story, Node *section) {
    const Pairing *pairing = story->calibration->pairing;
    Table *table = table_begin(story->composer, section, "mismatches-table",
                               "Requests that do not pair, or whose token counts differ");
    prose(story->composer, table_caption(table), " (at most {count} of each).",
          (size_t)MAX_MISMATCHES_KEPT);
    compose_cite(story->composer, table_caption(table), pairing->unpaired);
    table_column(table, "Request");
    table_column(table, "Problem");
    for (size_t i = 0; i < pairing->mismatches.count; i++) {
        table_text(table, story_index(story, pairing->mismatches.items[i].index));
        table_text(table, pairing->mismatches.items[i].text);
    }
    table_end(table);
}

static void say_failures(const Story *story, Node *finding) {
    Span real = story_span_of_trials(story, REPLAY_VALUE(unsuccessful));
    prose(story->composer, finding,
          "Requests without a reply: {range} in a real trial and {bare} in the simulator. They "
          "are in no latency.",
          real.least, real.greatest, story->sim->unsuccessful);
}

void story_say_mismatches(const Story *story, Node *finding) {
    bool has_failures =
        value_number(story_span_of_all(story, REPLAY_VALUE(unsuccessful)).greatest) > 0;
    if (story->calibration->pairing->mismatches.count > 0) {
        say_pairing(story, finding);
        say_paired_bias(story, finding);
        prose(story->composer, finding, has_failures ? ". " : ".");
    }
    if (has_failures) {
        say_failures(story, finding);
    }
}

void story_pairing(const Story *story) {
    const Pairing *pairing = story->calibration->pairing;
    if (!pairing) {
        return;
    }
    Node *section = story_section(story, "pairing");
    say_pairing(story, section->first);
    add_files(story, section);
    if (pairing->mismatches.count > 0) {
        add_mismatches(story, section);
    }
}
