/* Reading and pairing files. */
#ifndef CAVEATS_READING_H
#define CAVEATS_READING_H

#include "caveats/type.h"

static const CaveatType CAVEAT_RESEMBLES_FORMAT = {
    .code = "resembles-format",
    .severity = SEVERITY_SERIOUS,
    .kind = CAVEAT_IDENTITY,
    .label = "Not the format it resembles",
    .text = "This file resembles {format}, but was not read or audited as that: {reason}",
    .remedy = "Give the file as the harness wrote it.",
};

static const CaveatType CAVEAT_NOT_PAIRED = {
    .code = "not-paired",
    .severity = SEVERITY_CAUTION,
    .label = "Not paired with records",
    .text = "This summary was not audited against any of the records given: {why}.",
    .remedy = "Keep a summary and its records in one folder, under their own names.",
};

static const CaveatType CAVEAT_CAVEATS_LEFT_OUT = {
    .code = "caveats-left-out",
    .severity = SEVERITY_CAUTION,
    .label = "More caveats in the file",
    .text = "The file holds {count} more caveats than the {quoted} quoted here, from {place} on. "
            "Read them in the file.",
};

static const CaveatType CAVEAT_HUGE_TEXT = {
    .code = "huge-text",
    .severity = SEVERITY_NOTE,
    .label = "Huge text left out",
    .text = "A very long text at {place}{others}, such as encoded audio or an image, is neither "
            "shown nor analysed.",
};

#endif
