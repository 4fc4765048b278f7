/* Words and draws each calibration: its findings in the order in which a reader needs them, then
 * its sections. */
#include "base/text.h"
#include "report/calibration/topics.h"
#include "report/quantity.h"
#include "report/topics.h"

static void say_not_recorded(const Story *story, const TextList *missing) {
    Composer *composer = story->composer;
    if (missing->count == 0) {
        return;
    }
    const char *all = text_list_join(composer->arena, missing, " and ");
    Node *section = story_section(story, "not-recorded");
    prose(composer, section->first, "{text} are not recorded",
          text_capitalised(composer->arena, all));
    prose(composer, compose_paragraph(composer, section),
          "The inputs do not hold them, so this report cannot say whether the simulator matches "
          "the real server in that respect.");
}

static void compose_calibration(const Story *story) {
    Arena *arena = story->composer->arena;
    story_pairing(story);
    story_slo(story);
    story_bias(story);
    story_errors(story);
    story_percentiles(story);
    TextList missing = {0};
    if (!story_batches(story)) {
        LIST_PUSH(arena, &missing, "decode batch shares");
    }
    if (!story_cache(story)) {
        LIST_PUSH(arena, &missing, "prefix-cache ratios");
    }
    if (!story_drain(story)) {
        LIST_PUSH(arena, &missing, "the times of the drain");
    }
    say_not_recorded(story, &missing);
    story_requests(story);
}

static const char *subject_of(const Story *story) {
    Arena *arena = story->composer->arena;
    size_t trials = story->calibration->trial_count;
    Span requests = story_span_of_trials(story, REPLAY_VALUE(requests));
    if (story->name || !requests.least || requests.least->number != requests.greatest->number) {
        return "A simulator against a real server";
    }
    return text_format(arena, "A simulator against %zu real trial%s of %s request%s", trials,
                       trials == 1 ? "" : "s", value_text(arena, requests.least, PROSE_DIGITS),
                       requests.least->number == 1 ? "" : "s");
}

static Story story_of(Composer *composer, const Calibration *calibration) {
    bool is_one_of_several = composer->analysis->calibrations->list.count > 1;
    return (Story){composer, calibration, calibration_sim(calibration),
                   is_one_of_several ? calibration->both->source->name : NULL};
}

static void say_bias_unknown(const Story *story, Node *finding) {
    prose(story->composer, finding,
          "No latency is recorded on both sides, so the simulator’s bias is unknown.");
}

static void write_finding(Composer *composer, Node *finding, const Finding *record) {
    static const struct {
        const char *code;
        void (*say)(const Story *story, Node *finding);
    } SAYINGS[] = {{"replays-differ", story_say_mismatches},
                   {"slo-verdicts", story_say_verdicts},
                   {"tpot-bias", story_say_tpot},
                   {"latency-bias", story_say_bias},
                   {"bias-unknown", say_bias_unknown},
                   {"paired-errors", story_say_errors},
                   {"decode-batches", story_say_batches},
                   {"drain", story_say_drain}};
    Story story = story_of(composer, record->subject);
    prose(composer, finding, story.name ? "{code}: " : "", story.name);
    for (size_t i = 0; i < COUNT_OF(SAYINGS); i++) {
        if (text_equal(record->code, SAYINGS[i].code)) {
            SAYINGS[i].say(&story, finding);
        }
    }
}

const Wording CALIBRATION_WORDINGS[] = {{"replays-differ slo-verdicts tpot-bias latency-bias "
                                         "bias-unknown paired-errors decode-batches drain",
                                         write_finding},
                                        {0}};

void calibrations_compose(Composer *composer) {
    const Calibrations *calibrations = composer->analysis->calibrations;
    for (size_t i = 0; calibrations && i < calibrations->list.count; i++) {
        Story story = story_of(composer, calibrations->list.items[i]);
        compose_subject(composer, subject_of(&story));
        compose_calibration(&story);
    }
}
