/* The findings, with the words that a report gives them. */
#include "render/json/parts.h"
#include "report/wording.h"

void json_write_findings(JsonWriter *json, const Analysis *analysis) {
    Arena *scratch = arena_child(json->out->arena);
    Composer *composer = composer_new(scratch, analysis, DETAIL_FULL);
    FindingList findings = findings_in_order(scratch, analysis);
    json_begin_array(json, "findings");
    for (size_t i = 0; i < findings.count; i++) {
        Statement statement = finding_state(composer, findings.items[i]);
        if (*statement.text == '\0') {
            continue;
        }
        json_begin_record(json);
        json_write_text(json, "code", statement.finding->code);
        json_write_text(json, "rank", rank_name(statement.finding->rank));
        json_write_text(json, "text", statement.text);
        json_write_texts(json, "values", &statement.value_ids);
        json_write_caveat_ids(json, &statement.caveats);
        json_end_object(json);
    }
    json_end_array(json);
    arena_release(scratch);
}
