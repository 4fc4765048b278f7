/* Finds the credentials within a text that may otherwise be shown. */
#include "base/text.h"
#include "input/encoding.h"
#include "input/private.h"
#include "input/private/kinds.h"
#include "input/private/masks.h"
#include "input/private/shapes.h"
#include "input/words.h"

#include <string.h>

enum {
    LEAST_SECRET_SIZE = 8, /* shorter ones, such as "EMPTY", would match ordinary words */
    LEAST_PREFIXED_SIZE = 12,
    LEAST_KEY_SIZE = 20,
    LEAST_KEY_PIECES = 8,
    LEAST_SHORT_KEY_PIECES = 9, /* "Q4KMx8H100" has seven */
    LEAST_BASE64_SIZE = 40,
    LEAST_PATH_PIECES = 6,
    LONGEST_NAME = 64,
    MOST_SECRETS = 64
};

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define IN_NAME ALPHANUMERIC "_-"
#define BASE64 ALPHANUMERIC "+/"
#define BEFORE_VALUE "\"'=: \\"
#define ENDS_WORD "\"'`\\ \t\r\n"

typedef struct Span {
    const char *start;
    size_t size;     /* 0 for none */
    bool is_telling; /* no password, and perhaps an id or a setting: it keeps a digest */
} Span;

static bool has_digit(Span span) {
    while (span.size > 0 && !ascii_is_digit(span.start[span.size - 1])) {
        span.size--;
    }
    return span.size > 0;
}

static size_t longest_run(Span name) {
    size_t longest = 0;
    for (const char *at = name.start; at < name.start + name.size; at++) {
        size_t run = strspn(at, ALPHANUMERIC);
        longest = run > longest ? run : longest;
        at += run;
    }
    return longest;
}

static bool has_key_prefix(Span name) {
    static const char *const PREFIXES[] = {
        "sk-",    "sk_",  "hf_",    "gsk_",  "ghp_",    "gho_",  "ghs_",  "github_pat_",
        "glpat-", "dapi", "nvapi-", "pplx-", "xai-",    "xoxb-", "xoxp-", "r8_",
        "AKIA",   "ASIA", "AIza",   "eyJ",   "esecret", "tgp_",  "csk-",  "fw_"};
    if (name.size < LEAST_PREFIXED_SIZE) {
        return false;
    }
    if (text_starts_with(name.start, "sk-") && name.size >= LEAST_KEY_SIZE && has_digit(name)) {
        return true;
    }
    bool is_mixed = has_digit(name) || shape_has_random_run(name.start, name.size, 1) ||
                    text_starts_with(name.start, "AKIA") || text_starts_with(name.start, "hf_");
    for (size_t i = 0; i < COUNT_OF(PREFIXES) && is_mixed; i++) {
        /* "hf_transfer_v2" is words; a key has a long run. */
        if (*name.start == *PREFIXES[i] && text_starts_with(name.start, PREFIXES[i]) &&
            longest_run(name) >= LEAST_PREFIXED_SIZE) {
            return true;
        }
    }
    return false;
}

static bool is_random(Span name) {
    for (const char *at = name.start; at < name.start + name.size; at++) {
        size_t run = strspn(at, ALPHANUMERIC);
        size_t least_pieces = run >= LEAST_KEY_SIZE ? LEAST_KEY_PIECES : LEAST_SHORT_KEY_PIECES;
        if (run >= LEAST_PREFIXED_SIZE && shape_has_random_run(at, run, least_pieces)) {
            return true;
        }
        at += run;
    }
    return false;
}

/* Up to the closing quote, if one opened it. */
static Span value_at(const char *at) {
    bool is_quoted = at[-1] == '"' || at[-1] == '\'';
    const char *ends = is_quoted ? (at[-1] == '"' ? "\"\n" : "'\n") : ENDS_WORD ",;&)";
    size_t size = strcspn(at, ends);
    return (Span){.start = at, .size = stand_in_size(at) ? 0 : size};
}

/* In "Authorization: Basic X", the credential is X. */
static const char *skip_scheme(const char *at) {
    static const char *const SCHEMES[] = {"Bearer ", "bearer ", "Basic ",  "basic ",
                                          "Token ",  "Digest ", "Api-Key "};
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++) {
        if (text_starts_with(at, SCHEMES[i])) {
            return at + strlen(SCHEMES[i]);
        }
    }
    return at;
}

/* A quick test, since every word of every text comes here. */
static bool may_name_secret(const char *name) {
    static const char *const PARTS[] = {"key",  "token",  "pa",     "pw",  "secret", "auth",
                                        "cred", "cookie", "bearer", "jwt", "dsn"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (text_contains_any_case(name, PARTS[i])) {
            return true;
        }
    }
    return false;
}

static bool leads_to_secret(const char *name, const char *after) {
    Words words = words_of(name);
    bool is_in_sentence = text_is_one_of(name, "token Token auth") && *after == ' ';
    bool ends_as_secret = text_is_one_of(words_from_end(&words, 0), "key token pat") ||
                          name_is_secret(words_from_end(&words, 0));
    return !is_in_sentence && ends_as_secret && name_is_secret(name);
}

/* "first token: 1234.5ms" is a figure, and "--api-key $KEY" a placeholder. */
static bool is_no_secret(const char *name, Span value) {
    bool is_figure = text_equal_any_case(name, "token") && ascii_is_digit(*value.start) &&
                     value.size < LEAST_KEY_SIZE &&
                     !shape_has_random_run(value.start, value.size, 1);
    return is_figure || *value.start == '$' || *value.start == '<';
}

/* In prose ("the password was wrong") a credential's name has no value: only a flag or an
 * assignment has one, unless it looks like a key. */
static Span secret_after(const char *name, const char *after, const char *start) {
    bool is_login =
        text_is_one_of(name, "-u --user") && start[strcspn(start, ENDS_WORD ":")] == ':';
    if (!is_login && (!may_name_secret(name) || !leads_to_secret(name, after))) {
        return (Span){0};
    }
    Span value = value_at(start);
    bool is_assigned =
        *after == '=' || text_starts_with(name, "--") || text_starts_with(after, "\":");
    bool has_scheme = start > after + strspn(after, BEFORE_VALUE);
    bool looks_like_key = value.size >= LEAST_SECRET_SIZE &&
                          (has_digit(value) || shape_has_random_run(start, value.size, 1));
    bool is_secret = is_assigned || has_scheme || looks_like_key;
    return (is_secret || is_login) && !is_no_secret(name, value) ? value : (Span){0};
}

/* The value after a name: a credential, a prompt after its flag, or a parameter of an address. */
static Span value_after(Span span, bool is_in_query, Links links) {
    const char *after = span.start + span.size;
    size_t gap = strspn(after, BEFORE_VALUE);
    char name[LONGEST_NAME] = "";
    if (gap == 0 || span.size >= sizeof name || after[gap] == '\0') {
        return (Span){0};
    }
    memcpy(name, span.start, span.size);
    const char *start = skip_scheme(after + gap);
    Span value = secret_after(name, after, start);
    if (value.size > 0) {
        return value;
    }
    bool is_parameter = is_in_query && *after == '=';
    bool is_quoted_flag = text_starts_with(name, "--") && strchr("\"'", start[-1]);
    bool is_private =
        links == LINKS_OF_AUTHOR
            ? is_parameter &&
                  (text_is_one_of(name, "key sig") || text_contains_any_case(name, "signature"))
            : is_parameter || (is_quoted_flag && kind_is_withheld(kind_of_name(name)));
    value = is_private ? value_at(start) : value;
    value.is_telling = true;
    return value;
}

/* The password in "user:password@host". An image's "name:tag@sha256:…" is none. */
static Span password_after(Span name) {
    const char *start = name.start + name.size + 1;
    size_t size = start[-1] == ':' && !stand_in_size(start) ? strcspn(start, ENDS_WORD "/:") : 0;
    while (size > 0 && start[size - 1] != '@') {
        size--;
    }
    bool is_password = size > 0 && !text_starts_with(start + size, "sha256");
    return (Span){.start = start, .size = is_password ? size - 1 : 0};
}

static Span credential_at(const char *text, Span name, Links links) {
    const char *at = name.start;
    if (text_starts_with(at, "-----BEGIN")) {
        const char *end = strstr(at, "-----END");
        return (Span){.start = at, .size = end ? (size_t)(end - at) : strlen(at)};
    }
    size_t encoded = at > text && strchr(BASE64, at[-1]) ? 0 : strspn(at, BASE64);
    if (links != LINKS_OF_AUTHOR && encoded > name.size && encoded >= LEAST_BASE64_SIZE &&
        shape_is_random(at, encoded, LEAST_BASE64_SIZE / 2) &&
        shape_has_random_run(at, encoded, LEAST_KEY_PIECES)) {
        return (Span){at, encoded, true};
    }
    if (has_key_prefix(name) || (links != LINKS_OF_AUTHOR && is_random(name))) {
        return (Span){at, text_starts_with(at, "eyJ") ? strspn(at, IN_NAME ".") : name.size, true};
    }
    Span value = value_after(name, at > text && (at[-1] == '?' || at[-1] == '&'), links);
    return value.size > 0 ? value : password_after(name);
}

/* Returns where the address ends. */
static const char *take_address(Masking *masking, const char *at, Links links) {
    const char *end = at;
    while (!strchr(ENDS_WORD "<>", *end) && !stand_in_size(end)) {
        end++;
    }
    while (strchr(".,;:)}", end[-1])) {
        end--;
    }
    size_t size = (size_t)(end - at);
    bool is_link = links == LINKS_WHOLE && !memchr(at, '?', size) && !memchr(at, '@', size) &&
                   !memchr(at, '=', size) && !shape_has_random_run(at, size, LEAST_PATH_PIECES);
    const char *shown = is_link ? NULL : mask_address(masking->masker, at, size);
    if (shown) {
        masking_replace(masking, at, size, shown);
    }
    return end;
}

/* Returns where to go on. */
static const char *take_name(Masking *masking, Span name, Links links) {
    const char *end = name.start + name.size;
    if (links < LINKS_AS_TEXT && text_starts_with(end, "://")) {
        return take_address(masking, name.start, links);
    }
    Span found = credential_at(masking->text, name, links);
    if (found.size == 0) {
        return end;
    }
    Arena *arena = masking->masker->arena;
    const char *digested = found.is_telling ? text_copy_size(arena, found.start, found.size) : NULL;
    masking_replace(masking, found.start, found.size,
                    stand_in_for(arena, found.start, found.size, digested));
    return found.start + found.size;
}

static const char *mask_secret(Masker *masker, const char *text, const char *secret) {
    Masking masking = masking_begin(masker, text);
    for (const char *at = strstr(text, secret); at; at = strstr(masking.kept, secret)) {
        masking_withhold(&masking, at, strlen(secret), WITHOUT_DIGEST);
    }
    return masking_end(&masking);
}

const char *mask_credentials(Masker *masker, const char *text, Links links) {
    Masking masking = masking_begin(masker, text);
    for (const char *at = text; *at != '\0';) {
        Span name = {.start = at, .size = strspn(at, IN_NAME)};
        size_t skipped = name.size == 0 ? stand_in_size(at) : 0;
        at = name.size > 0 ? take_name(&masking, name, links) : at + (skipped ? skipped : 1);
    }
    text = masking_end(&masking);
    for (size_t i = 0; i < masker->secrets.count; i++) {
        text = mask_secret(masker, text, masker->secrets.items[i]);
    }
    return text;
}

void masker_remember(Masker *masker, const char *secret) {
    secret = skip_scheme(secret);
    bool is_word = shape_is_plain(secret) || strstr("[withheld encoded characters", secret);
    if (strlen(secret) >= LEAST_SECRET_SIZE && masker->secrets.count < MOST_SECRETS && !is_word &&
        !stand_in_size(secret) && !text_list_contains(&masker->secrets, secret)) {
        LIST_PUSH(masker->arena, &masker->secrets, text_copy(masker->arena, secret));
    }
}

const char *private_file_name(Arena *arena, const char *name) {
    Masker masker = {.arena = arena};
    return mask_credentials(&masker, name, LINKS_AS_TEXT);
}

Bytes private_authors_text(Arena *arena, const char *name, Bytes bytes) {
    SourceText source = {.arena = arena, .input = &(Input){.arena = arena, .name = name}};
    encoding_decode(&source, bytes);
    const char *text = text_copy_size(arena, source.start, (size_t)(source.end - source.start));
    const char *masked = mask_credentials(&(Masker){.arena = arena}, text, LINKS_OF_AUTHOR);
    return masked == text ? (Bytes){0} : bytes_of_text(masked);
}
