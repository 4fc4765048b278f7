/* What private text is. */
#include "input/private.h"

#include "base/buffer.h"
#include "base/text.h"
#include "input/numeral.h"
#include "input/words.h"

#include <string.h>

enum {
    LEAST_HASH_SIZE = 32,
    LEAST_SECRET_SIZE = 8, /* shorter ones, such as "EMPTY", would match ordinary words */
    LEAST_KEY_SIZE = 20,
    LONGEST_SECRET = 4096,
    MOST_SECRETS = 16,
    HUGE_PROSE_SIZE = 64 * 1024,
    HUGE_WORD_SIZE = 8 * 1024
};

#define LABEL_WORDS                                                                                \
    "id ids status model reason reasons role type unit units tag format dir directory folder "     \
    "path file env sha256 hash digest source mode"
#define SECRET_WORDS                                                                               \
    "password passwords passwd passphrase pwd secret secrets authorization credential "            \
    "credentials cookie cookies apikey apitoken accesstoken bearer jwt"
#define KEY_OWNERS                                                                                 \
    "api access auth private license licence subscription session ssh openai anthropic azure aws " \
    "hf wandb ngc"
#define TOKEN_OWNERS KEY_OWNERS " refresh id github gitlab hub huggingface oauth security user bot"
#define CONTENT_WORDS                                                                              \
    "prompt prompts response responses output completion completions answer answers reply "        \
    "replies question questions conversation conversations transcript choices"
#define EXCERPT_WORDS                                                                              \
    "text texts content body preview excerpt snippet sample samples head tail prefix str raw json"
/* With one of these, "output" and its like name a measurement. */
#define MEASURE_WORDS "time first per latency to"

static bool names_secret(const Words *words) {
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->items[i];
        const char *owner = words->items[i - 1];
        if ((text_is_one_of(word, "key keys") && text_is_one_of(owner, KEY_OWNERS)) ||
            (text_equal(word, "token") && text_is_one_of(owner, TOKEN_OWNERS))) {
            return true;
        }
    }
    return words_include(words, SECRET_WORDS) ||
           (words->count == 1 && text_equal(words->items[0], "token"));
}

static Privacy content_class(const Words *words) {
    const char *last = words_from_end(words, 0);
    const char *before = words_from_end(words, 1);
    bool is_excerpt =
        text_is_one_of(last, EXCERPT_WORDS) &&
        text_is_one_of(before, CONTENT_WORDS " generated input request reasoning content");
    if (is_excerpt || text_is_one_of(last, CONTENT_WORDS)) {
        return words_include(words, MEASURE_WORDS) ? PRIVACY_UNKNOWN : PRIVACY_CONTENT;
    }
    if (words_include(words, "error errors failure failures exception status conclusion")) {
        return PRIVACY_REMARK;
    }
    if (text_is_one_of(last, "text texts content messages")) {
        return PRIVACY_IF_NO_REMARK;
    }
    bool is_request = text_equal(before, "request") && text_is_one_of(last, "args payload");
    bool may_be_prose = words->count == 1 &&
                        text_is_one_of(last, "request input inputs outputs "
                                             "query body payload generated prediction predictions");
    return is_request || may_be_prose ? PRIVACY_IF_PROSE : PRIVACY_UNKNOWN;
}

Privacy private_class_of(const char *name) {
    Words words = words_of(name);
    if (text_is_one_of(words_from_end(&words, 0), LABEL_WORDS)) {
        return PRIVACY_LABEL;
    }
    bool is_caveat = name_caveat_word(words_from_end(&words, 0)) != NULL;
    if (!is_caveat && names_secret(&words)) {
        return PRIVACY_SECRET;
    }
    Privacy privacy = content_class(&words);
    return privacy != PRIVACY_CONTENT && name_caveat_word(name) ? PRIVACY_REMARK : privacy;
}

static bool is_hash(const char *text, size_t size) {
    size_t count = 0;
    while (count < size && text[count] != '\0' && strchr("0123456789abcdef", text[count])) {
        count++;
    }
    return count == size && size >= LEAST_HASH_SIZE;
}

bool private_covers(Privacy privacy, const char *text, size_t size) {
    if (privacy < PRIVACY_IF_PROSE || size == 0) {
        return false;
    }
    if (privacy == PRIVACY_SECRET) {
        return true;
    }
    Decimal number;
    if (is_hash(text, size) || numeral_parse(text, size, MARK_POINT, &number) != NUMERAL_TEXT) {
        return false;
    }
    return privacy != PRIVACY_IF_PROSE || memchr(text, ' ', size);
}

static bool is_in_name(char character) {
    return ascii_is_letter(character) || ascii_is_digit(character) || character == '_' ||
           character == '-';
}

static size_t name_size(const char *text) {
    size_t size = 0;
    while (is_in_name(text[size])) {
        size++;
    }
    return size;
}

static bool has_digit(const char *text, size_t size) {
    while (size > 0 && !ascii_is_digit(text[size - 1])) {
        size--;
    }
    return size > 0;
}

static size_t value_size(const char *text) {
    size_t size = 0;
    while (size < LONGEST_SECRET && !strchr("\"'\\ \t\r\n,;&", text[size])) {
        size++;
    }
    return size;
}

typedef struct Span {
    const char *start;
    size_t size; /* 0 for none */
} Span;

/* The value that follows a credential's name. In prose ("the password was wrong") there is none:
 * only a flag or an assignment has one, unless it looks like a key. */
static Span value_after(const char *name, size_t size) {
    const char *after = name + size;
    size_t gap = strspn(after, "\"'=: \\");
    char copy[WORD_SIZE * 2] = "";
    if (gap == 0 || size >= sizeof copy) {
        return (Span){0};
    }
    memcpy(copy, name, size);
    bool is_in_sentence = text_equal_any_case(copy, "token") && *after == ' ';
    Words words = words_of(copy);
    bool ends_as_secret = text_is_one_of(words_from_end(&words, 0), SECRET_WORDS " key token");
    if (is_in_sentence || !ends_as_secret || !names_secret(&words)) {
        return (Span){0};
    }
    Span value = {after + gap, value_size(after + gap)};
    bool is_assigned = *after == '=' || text_starts_with(name, "--");
    bool looks_like_key = value.size >= LEAST_SECRET_SIZE && has_digit(value.start, value.size);
    return is_assigned || looks_like_key ? value : (Span){0};
}

/* A credential that the name at `at` is, or leads to. */
static Span credential_at(const char *at, size_t size) {
    bool has_key_prefix = text_starts_with(at, "sk-") || text_starts_with(at, "hf_");
    if (has_key_prefix && size >= LEAST_KEY_SIZE && has_digit(at, size)) {
        return (Span){at, size};
    }
    if (text_starts_with(at + size, "://")) {
        const char *user = at + size + strlen("://");
        size_t user_size = strcspn(user, "@/ ");
        return (Span){user, user[user_size] == '@' ? user_size : 0};
    }
    return value_after(at, size);
}

/* "?key=..." in a URL, where any other "key" is an ordinary word. */
static Span key_in_query(const char *at) {
    bool is_key = (*at == '?' || *at == '&') && text_starts_with(at + 1, "key=");
    const char *value = is_key ? at + 1 + strlen("key=") : "";
    return (Span){value, value_size(value)};
}

static const char *mask_credentials(Arena *arena, const char *text) {
    Buffer masked = buffer_new(arena);
    const char *kept = text;
    for (const char *at = text; *at != '\0';) {
        size_t size = name_size(at);
        Span found = size > 0 ? credential_at(at, size) : key_in_query(at);
        at += size > 0 ? size : 1;
        if (found.size > 0) {
            buffer_add(&masked, kept, (size_t)(found.start - kept));
            buffer_add_text(&masked, PRIVATE_TEXT);
            at = kept = found.start + found.size;
        }
    }
    if (kept == text) {
        return text;
    }
    buffer_add_text(&masked, kept);
    return buffer_text(&masked);
}

static const char *mask_secret(Arena *arena, const char *text, const char *secret) {
    const char *found = strstr(text, secret);
    if (!found) {
        return text;
    }
    Buffer masked = buffer_new(arena);
    for (; found; found = strstr(text, secret)) {
        buffer_add(&masked, text, (size_t)(found - text));
        buffer_add_text(&masked, PRIVATE_TEXT);
        text = found + strlen(secret);
    }
    buffer_add_text(&masked, text);
    return buffer_text(&masked);
}

const char *private_mask(Arena *arena, const char *text, const TextList *secrets) {
    text = mask_credentials(arena, text);
    for (size_t i = 0; i < secrets->count; i++) {
        text = mask_secret(arena, text, secrets->items[i]);
    }
    return text;
}

void private_remember(Arena *arena, TextList *secrets, const char *secret) {
    const char *space = strrchr(secret, ' '); /* as after "Bearer" */
    secret = space && has_digit(space, strlen(space)) ? space + 1 : secret;
    if (strlen(secret) >= LEAST_SECRET_SIZE && secrets->count < MOST_SECRETS) {
        text_list_add_once(arena, secrets, secret);
    }
}

bool private_is_withheld(const char *text) {
    return text_equal(text, PRIVATE_TEXT);
}

bool text_is_huge(const char *text, size_t size) {
    return size >= HUGE_PROSE_SIZE || (size >= HUGE_WORD_SIZE && !memchr(text, ' ', size));
}

/* Keys mix small letters, capitals and digits without a break. */
static bool is_like_key(const char *word, size_t size) {
    enum {
        SHORTEST_KEY = 10,
        LONGEST_WORD = 24
    };
    bool has_digit = false;
    bool has_letter = false;
    for (size_t i = 0; i < size; i++) {
        has_digit |= ascii_is_digit(word[i]);
        has_letter |= ascii_is_letter(word[i]);
    }
    return size > LONGEST_WORD || (size >= SHORTEST_KEY && has_digit && has_letter);
}

bool private_is_label(const char *text) {
    enum {
        LONGEST_LABEL = 60,
        MOST_SPACES = 3
    };
    size_t spaces = 0;
    for (const char *at = text; *at != '\0'; at += *at != '\0') {
        size_t size = strcspn(at, " _-./:,=+");
        if (is_like_key(at, size)) {
            return false;
        }
        at += size;
        spaces += *at == ' ';
    }
    return strlen(text) <= LONGEST_LABEL && spaces <= MOST_SPACES && !strstr(text, "://") &&
           !strpbrk(text, "@\n");
}
