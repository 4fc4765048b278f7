/* The write-up's numbers, and the caveats that it leaves out. */
#include "render/json/parts.h"

static void write_quote(JsonWriter *json, const Quote *quote) {
    json_begin_record(json);
    json_write_count(json, "line", quote->line);
    json_write_count(json, "column", quote->column);
    json_write_text(json, "text", quote->text);
    json_write_text(json, "verdict", quote_verdict_name(quote->verdict));
    json_write_text(json, "value", quote->value ? quote->value->id : NULL);
    json_write_source_index(json, "source", quote->source);
    json_write_text(json, "pointer", quote->pointer);
    json_write_number(json, "expected", quote->expected);
    json_write_text(json, "why", quote->why);
    json_write_text(json, "remark", quote->remark);
    json_end_object(json);
}

static void write_omission(JsonWriter *json, const Omission *omission) {
    json_begin_record(json);
    json_write_text(json, "caveat", omission->caveat->id);
    json_write_text(json, "code", omission->caveat->code);
    json_begin_array(json, "quotes");
    for (size_t i = 0; i < omission->quotes.count; i++) {
        json_write_count(json, NULL, omission->quotes.items[i]->index);
    }
    json_end_array(json);
    json_end_object(json);
}

void json_write_quotes(JsonWriter *json, const WriteUp *write_up) {
    json_begin_array(json, "quotes");
    for (size_t i = 0; write_up && i < write_up->quotes.count; i++) {
        write_quote(json, write_up->quotes.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "omissions");
    for (size_t i = 0; write_up && i < write_up->omissions.count; i++) {
        write_omission(json, write_up->omissions.items[i]);
    }
    json_end_array(json);
}
