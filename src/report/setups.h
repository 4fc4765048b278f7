/* The set-ups of a report: what tells them apart, and the look that each keeps throughout. */
#ifndef REPORT_SETUPS_H
#define REPORT_SETUPS_H

#include "report/compose.h"

/* Whether there are several, which are neither an archive's studies nor two sides. */
bool setups_are_several(const Composer *composer);

/* How many there are, what told them apart, and how to overrule that. */
void setups_explain(Composer *composer, Node *parent);

/* A row for each, with only what differs, if the detail leaves room. */
void setups_add_table(Composer *composer, Node *section);

bool setups_table_shows(const Composer *composer, const char *field);

/* The same for a system under every model. */
size_t setup_tone(Composer *composer, const Setup *setup);

#endif
