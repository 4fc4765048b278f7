/* A labelled value, as a number or as text. */
#include "formats/recap/entry.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

Entry entry_of_json(Arena *arena, const Json *node) {
    Entry entry = {.label = json_key(node), .node = node, .mark = MARK_POINT};
    bool is_scalar = json_type(node) != JSON_NULL && json_type(node) < JSON_ARRAY;
    entry.text = is_scalar ? json_scalar_text(arena, node) : NULL;
    entry.text = text_is_blank(entry.text) ? NULL : entry.text;
    entry.pointer = node ? json_pointer(arena, node) : NULL;
    return entry;
}

const Unit *entry_take_unit(Words *words) {
    for (size_t i = 0; i < words->count; i++) {
        bool is_short = text_is_one_of(words->items[i], "t toks token") && i + 2 < words->count &&
                        text_equal(words->items[i + 1], "per") &&
                        text_is_one_of(words->items[i + 2], "s sec second");
        if (is_short || text_equal(words->items[i], "tps")) {
            words_remove(words, i, is_short ? 3 : 1);
            Words spelled = words_of("tokens/s");
            return key_unit_take(&spelled);
        }
    }
    return key_unit_take(words);
}

static Amount amount_of(const char *text, size_t size, DecimalMark mark) {
    Decimal number;
    Amount amount = {.kind = numeral_parse(text, size, mark, &number), .value = number.value};
    amount.rounding = isfinite(number.value) ? decimal_rounding(number.decimals) : 0;
    return amount;
}

/* What follows the number may be its spread, which is passed over, and then its unit. */
static Amount amount_with_unit(const char *text, DecimalMark mark) {
    static const char DIGITS[] = "0123456789.,+- \u00a0\u202f";
    size_t size = strspn(text, DIGITS);
    size -= size > 0 && text_starts_with(text + size - 1, "±"); /* it shares a byte with a space */
    Amount amount = amount_of(text, size, mark);
    const char *rest = text + size;
    if (text_starts_with(rest, "±")) {
        rest += strlen("±");
        rest += strspn(rest, DIGITS);
    }
    Words words = words_of(rest);
    amount.unit = entry_take_unit(&words);
    bool is_whole = isfinite(amount.value) && words.count == 0 && (amount.unit || *rest == '\0');
    return is_whole ? amount : (Amount){.kind = NUMERAL_TEXT, .value = NAN};
}

Amount entry_peek_amount(const Entry *entry) {
    if (!entry->text) {
        return (Amount){.kind = NUMERAL_MISSING, .value = NAN};
    }
    if (json_is_number(entry->node)) {
        double value = json_number(entry->node);
        return (Amount){isnan(value) ? NUMERAL_MISSING : NUMERAL_NUMBER, value,
                        json_rounding(entry->node), NULL};
    }
    Amount amount = amount_of(entry->text, strlen(entry->text), entry->mark);
    return amount.kind == NUMERAL_TEXT ? amount_with_unit(entry->text, entry->mark) : amount;
}

static void mark_read(const Entry *entry) {
    json_mark_read(entry->node);
    csv_mark_read(entry->table, entry->column);
}

Amount entry_amount(Reader *reader, const Entry *entry) {
    mark_read(entry);
    Amount amount = entry_peek_amount(entry);
    if (entry->node && (amount.kind == NUMERAL_TEXT || json_type(entry->node) >= JSON_ARRAY)) {
        json_number(entry->node);
    }
    if (amount.kind == NUMERAL_AMBIGUOUS && strchr(entry->text, ',')) {
        context_fail_at(arena_context(reader->scratch), INQUEST_ERROR_INPUT,
                        (Place){.file = reader->source->name, .pointer = entry->pointer},
                        "the comma in \"%s\" may mark decimals or thousands, and no other cell "
                        "shows which; write the numbers with decimal points and without thousands "
                        "marks",
                        entry->text);
    }
    return amount;
}

const char *entry_text(const Entry *entry) {
    mark_read(entry);
    if (entry->table && entry->row < csv_row_count(entry->table)) {
        return csv_text(entry->table, entry->row, entry->column);
    }
    return entry->text;
}
