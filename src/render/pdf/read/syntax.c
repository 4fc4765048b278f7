/* Tokens and values. Nothing here recurses, so no nesting is too deep. */
#include "render/pdf/read/syntax.h"

#include "base/big_endian.h"
#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    FIRST_SURROGATE = 0xD800,
    LAST_SURROGATE = 0xDFFF,
    OCTAL_DIGITS = 3
};

static bool is_space(unsigned char byte) {
    return byte == '\0' || byte == '\f' || ascii_is_space((char)byte);
}

static bool is_regular(unsigned char byte) {
    return !is_space(byte) && !strchr("()<>[]{}/%", byte);
}

static Bytes take(Bytes *rest, size_t size) {
    Bytes taken = bytes_slice(*rest, 0, size);
    *rest = taken.data ? bytes_slice(*rest, size, rest->size - size) : taken;
    return taken;
}

static void skip_spaces_and_comments(Bytes *rest) {
    size_t at = 0;
    for (bool in_comment = false; at < rest->size; at++) {
        unsigned char byte = rest->data[at];
        in_comment = byte == '%' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && !is_space(byte)) {
            break;
        }
    }
    take(rest, at);
}

/* Past the end if the string does not close. */
static size_t literal_size(Bytes rest) {
    size_t depth = 0;
    for (size_t at = 0; at < rest.size; at++) {
        if (rest.data[at] == '\\') {
            at++;
        } else if (rest.data[at] == '(') {
            depth++;
        } else if (rest.data[at] == ')' && --depth == 0) {
            return at + 1;
        }
    }
    return rest.size + 1;
}

static size_t token_size(Bytes rest) {
    unsigned char first = rest.data[0];
    if ((first == '<' || first == '>') && rest.size > 1 && rest.data[1] == first) {
        return 2;
    }
    if (first == '<') {
        const unsigned char *close = memchr(rest.data, '>', rest.size);
        return close ? (size_t)(close - rest.data) + 1 : rest.size + 1;
    }
    if (first == '(') {
        return literal_size(rest);
    }
    size_t size = 1;
    while ((first == '/' || is_regular(first)) && size < rest.size && is_regular(rest.data[size])) {
        size++;
    }
    return size;
}

Bytes syntax_next_token(Bytes *rest) {
    skip_spaces_and_comments(rest);
    return rest->size > 0 ? take(rest, token_size(*rest)) : (Bytes){0};
}

bool syntax_is(Bytes value, const char *spelling) {
    return value.data && bytes_equal(value, bytes_of_text(spelling));
}

bool syntax_integer(Bytes value, size_t *number) {
    uint64_t total = 0;
    for (size_t i = 0; i < value.size; i++) {
        total = total * 10 + (uint64_t)(value.data[i] - '0');
        if (!ascii_is_digit((char)value.data[i]) || total > INT32_MAX) {
            return false;
        }
    }
    *number = (size_t)total;
    return value.size > 0;
}

/* Takes the " 0 R" that may follow an integer. */
static bool take_reference_end(Bytes *rest) {
    Bytes ahead = *rest;
    size_t generation = 0;
    if (!syntax_integer(syntax_next_token(&ahead), &generation) ||
        !syntax_is(syntax_next_token(&ahead), "R")) {
        return false;
    }
    *rest = ahead;
    return true;
}

bool syntax_reference(Bytes value, size_t *number) {
    return syntax_integer(syntax_next_token(&value), number) && take_reference_end(&value);
}

Bytes syntax_next_value(Bytes *rest) {
    Bytes first = syntax_next_token(rest);
    size_t number = 0;
    if (syntax_integer(first, &number)) {
        take_reference_end(rest);
    }
    long depth = 0;
    for (Bytes token = first; token.data; token = syntax_next_token(rest)) {
        depth += syntax_is(token, "[") || syntax_is(token, "<<");
        depth -= syntax_is(token, "]") || syntax_is(token, ">>");
        if (depth <= 0) {
            return (Bytes){first.data, (size_t)(rest->data - first.data)};
        }
    }
    return (Bytes){0};
}

Bytes syntax_items(Bytes array) {
    return array.size >= 2 && array.data[0] == '[' ? bytes_slice(array, 1, array.size - 2)
                                                   : (Bytes){0};
}

Bytes syntax_member(Bytes dictionary, const char *key) {
    if (!syntax_is(syntax_next_token(&dictionary), "<<")) {
        return (Bytes){0};
    }
    for (;;) {
        Bytes name = syntax_next_token(&dictionary);
        Bytes value = syntax_next_value(&dictionary);
        if (!name.data || !value.data || syntax_is(bytes_slice(name, 1, name.size - 1), key)) {
            return value;
        }
    }
}

static void decode_hexadecimal(Buffer *out, Bytes inside) {
    static const char DIGITS[] = "0123456789abcdef";
    unsigned pending = 1; /* the leading bit passes 0xFF after two digits */
    for (size_t i = 0; i < inside.size; i++) {
        const char *digit = memchr(DIGITS, ascii_lower((char)inside.data[i]), sizeof DIGITS - 1);
        pending = digit ? pending << 4 | (unsigned)(digit - DIGITS) : pending;
        if (pending > UINT8_MAX) {
            buffer_add_char(out, (char)(unsigned char)pending);
            pending = 1;
        }
    }
}

/* Returns the size of the escape that follows a backslash. */
static size_t decode_escape(Buffer *out, Bytes rest) {
    static const char LETTERS[] = "nrtbf";
    size_t size = 0;
    unsigned octal = 0;
    while (size < OCTAL_DIGITS && size < rest.size && rest.data[size] >= '0' &&
           rest.data[size] <= '7') {
        octal = octal * 8 + (unsigned)(rest.data[size++] - '0');
    }
    if (size > 0) {
        buffer_add_char(out, (char)(unsigned char)octal);
        return size;
    }
    const char *letter = memchr(LETTERS, rest.data[0], sizeof LETTERS - 1);
    buffer_add_char(out, letter ? "\n\r\t\b\f"[letter - LETTERS] : (char)rest.data[0]);
    return 1;
}

static void decode_literal(Buffer *out, Bytes inside) {
    for (size_t at = 0; at < inside.size; at++) {
        if (inside.data[at] == '\\' && at + 1 < inside.size) {
            at += decode_escape(out, bytes_slice(inside, at + 1, inside.size - at - 1));
        } else {
            buffer_add_char(out, (char)inside.data[at]);
        }
    }
}

/* Enough for attachments' names, which hold nothing above the surrogates. */
const char *syntax_text(Arena *arena, Bytes value) {
    Buffer raw = buffer_new(arena);
    if (value.size >= 2 && value.data[0] == '(') {
        decode_literal(&raw, bytes_slice(value, 1, value.size - 2));
    } else if (value.size >= 2 && value.data[0] == '<') {
        decode_hexadecimal(&raw, bytes_slice(value, 1, value.size - 2));
    }
    Bytes bytes = buffer_bytes(&raw);
    bool is_wide = read_16(bytes, 0) == BYTE_ORDER_MARK;
    Buffer text = buffer_new(arena);
    for (size_t at = is_wide ? 2 : 0; at < bytes.size; at += is_wide ? 2 : 1) {
        uint32_t unit = is_wide ? read_16(bytes, at) : bytes.data[at];
        bool is_valid = unit != 0 && (unit < FIRST_SURROGATE || unit > LAST_SURROGATE);
        buffer_add_codepoint(&text, is_valid ? unit : UTF8_REPLACEMENT);
    }
    return buffer_text(&text);
}
