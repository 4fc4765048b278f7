/* The parts that every report has, whatever its topics. Each appends to `parent`, and fills the
 * template's slot of the same name. */
#ifndef REPORT_PARTS_H
#define REPORT_PARTS_H

#include "report/markup.h"

/* Whole sections. */
void part_findings(Composer *composer, Node *parent);
void part_identity(Composer *composer, Node *parent);
void part_notes(Composer *composer, Node *parent);
void part_results(Composer *composer, Node *parent);
void part_appendices(Composer *composer, Node *parent);
void part_checks(Composer *composer, Node *parent);

/* Blocks, for a section of the template's. */
void part_audit(Composer *composer, Node *parent);
void part_definitions(Composer *composer, Node *parent);
void part_rules(Composer *composer, Node *parent);
void part_sources(Composer *composer, Node *parent);
void part_settings(Composer *composer, Node *parent);
void part_lineage(Composer *composer, Node *parent);
void part_unread(Composer *composer, Node *parent);

/* The audit's counts, as the rest of a sentence. */
void audit_compose_counts(Composer *composer, Node *parent);

/* The value ids most like `wanted`, as a list in words, each between `open` and `close`. */
const char *commentary_nearest_ids(const Composer *composer, const char *wanted, const char *open,
                                   const char *close);

/* Appends the value with this id, and its marks. Fails, naming the nearest ids, if there is none.
 */
void commentary_fill_value(Markup *markup, Node *parent, const char *id, Place place);

/* Fills the document's root and style from the templates. */
void template_apply(Composer *composer, Document *document);

#endif
