/* Escaping for XML and HTML. */
#include "render/xml.h"

#include "base/utf8.h"

enum {
    DELETE = 0x7F,
    CONTROL_PICTURES = 0x2400,
    DELETE_PICTURE = 0x2421,
    FIRST_NONCHARACTER = 0xFFFE,
    LAST_NONCHARACTER = 0xFFFF
};

/* Parsers normalise line ends, and all white space in attributes, unless it is escaped. */
static const char *entity_for(uint32_t codepoint, bool in_attribute) {
    switch (codepoint) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '\r':
        return "&#13;";
    case '"':
        return in_attribute ? "&quot;" : NULL;
    case '\n':
        return in_attribute ? "&#10;" : NULL;
    case '\t':
        return in_attribute ? "&#9;" : NULL;
    default:
        return NULL;
    }
}

static uint32_t visible_form(uint32_t codepoint) {
    if (codepoint < ' ' && codepoint != '\n' && codepoint != '\t') {
        return CONTROL_PICTURES + codepoint;
    }
    if (codepoint == DELETE) {
        return DELETE_PICTURE;
    }
    if (codepoint == FIRST_NONCHARACTER || codepoint == LAST_NONCHARACTER) {
        return UTF8_REPLACEMENT;
    }
    return codepoint;
}

static void write_escaped(Buffer *out, const char *text, bool in_attribute) {
    for (uint32_t codepoint = utf8_next(&text); codepoint; codepoint = utf8_next(&text)) {
        const char *entity = entity_for(codepoint, in_attribute);
        if (entity) {
            buffer_add_text(out, entity);
        } else {
            buffer_add_codepoint(out, visible_form(codepoint));
        }
    }
}

void xml_write_text(Buffer *out, const char *text) {
    write_escaped(out, text, false);
}

void xml_write_value(Buffer *out, const char *text) {
    write_escaped(out, text, true);
}

void xml_write_attribute(Buffer *out, const char *name, const char *value) {
    if (!value) {
        return;
    }
    buffer_add_char(out, ' ');
    buffer_add_text(out, name);
    buffer_add_text(out, "=\"");
    xml_write_value(out, value);
    buffer_add_char(out, '"');
}
