/* The rules. Each gives its own result again, which makes a cleaned copy read like its original. */
#include "input/private/policy.h"

#include "base/text.h"
#include "input/private.h"
#include "input/private/errors.h"
#include "input/private/shapes.h"

#include <string.h>

/* In words and bytes. docs/publishing.md states the same figures. */
enum {
    LABEL_WORDS = 5,
    LABEL_SIZE = 60,
    STATUS_WORDS = 3,
    SETTING_WORDS = 12,
    SETTING_SIZE = 160,
    REFERENCE_SIZE = 300,
    IDENTITY_SIZE = 500,
    LEAST_CAVEAT_WORDS = 3,
    LEAST_HASH_SIZE = 32,
    SHA256_TEXT_SIZE = 64,
    LONGEST_CONTENT_COUNT = 6
};

bool policy_is_label(const char *text) {
    return shape_is_label(text, LABEL_WORDS, LABEL_SIZE) && !shape_is_suspect(text) &&
           !shape_has_long_hex(text) && !strstr(text, "://") && !stand_in_find(text);
}

/* Only what may be a setting gets a digest: no reply, no person, and no request's own words. */
static Telling telling_of(const char *text, const Standing *standing) {
    if (standing->kind == TEXT_VARIABLE) {
        return name_tunes_engine(standing->key) ? WITH_DIGEST : WITHOUT_DIGEST;
    }
    if (standing->kind > TEXT_CONTENT) {
        return WITHOUT_DIGEST;
    }
    if (standing->kind == TEXT_CONTENT && !name_is_input(standing->key)) {
        /* A conversation's or a user's id may pair or group requests. */
        return standing->is_of_request && text_ends_with(standing->key, "id") ? WITH_DIGEST
                                                                              : WITHOUT_DIGEST;
    }
    bool is_shared = strstr(standing->key, "system") || strstr(standing->key, "template");
    if (!standing->is_of_request || is_shared) {
        return WITH_DIGEST;
    }
    if (standing->kind == TEXT_CONTENT) {
        return WITHOUT_DIGEST;
    }
    bool is_prose = standing->kind == TEXT_UNKNOWN && !shape_is_label(text, 1, REFERENCE_SIZE) &&
                    !policy_is_label(text);
    return is_prose ? WITHOUT_DIGEST : WITH_DIGEST;
}

static const char *withheld(Masker *masker, const char *text, const Standing *standing) {
    return mask_whole(masker, text, telling_of(text, standing));
}

/* The text, with one letter for each stand-in: its own words alone decide its shape. */
static const char *own_words(Arena *arena, const char *text) {
    Buffer words = buffer_new(arena);
    for (const char *at = stand_in_find(text); at; at = stand_in_find(text)) {
        buffer_format(&words, "%.*sx", (int)(at - text), text);
        text = at + stand_in_size(at);
    }
    return words.size > 0 ? text_format(arena, "%s%s", buffer_text(&words), text) : text;
}

static bool has_shape(TextKind kind, const char *text) {
    if (kind == TEXT_IDENTITY) {
        return strlen(text) <= IDENTITY_SIZE && !strpbrk(text, "\r\n");
    }
    bool is_word = shape_is_label(text, 1, REFERENCE_SIZE);
    if (kind == TEXT_REFERENCE) {
        return (is_word || shape_is_label(text, LABEL_WORDS, SETTING_SIZE)) &&
               !shape_is_suspect_name(text);
    }
    return (is_word || shape_is_label(text, SETTING_WORDS, SETTING_SIZE)) &&
           !shape_is_suspect(text);
}

static const char *shown_in_shape(Masker *masker, const char *text, const Standing *standing) {
    if (shape_is_parameters(text)) {
        return mask_credentials(masker, text, LINKS_TO_HOSTS);
    }
    if (strstr(text, " --") || text_starts_with(text, "--")) {
        return mask_command(masker, text, NULL);
    }
    const char *masked = mask_credentials(masker, text, LINKS_TO_HOSTS);
    bool fits = has_shape(standing->kind, own_words(masker->arena, masked));
    return fits ? masked : withheld(masker, text, standing);
}

static const char *shown_address(Masker *masker, const char *text, const Standing *standing) {
    if (shape_is_api_path(text)) {
        return text;
    }
    bool is_one = strpbrk(text, "/?@") && !strpbrk(own_words(masker->arena, text), " \r\n");
    if (!is_one) {
        return shown_in_shape(masker, text, standing);
    }
    const char *host = mask_address(masker, text, strlen(text));
    return host ? host : text;
}

static const char *shown_error(Masker *masker, const char *text) {
    if (error_is_none(text) || shape_is_count_or_date(text) || error_is_in_our_words(text) ||
        shape_is_figures(text)) {
        return text;
    }
    return text_format(masker->arena, "%s %s", error_class(masker->arena, text),
                       mask_whole(masker, text, WITHOUT_DIGEST));
}

static const char *shown_status(Masker *masker, const char *text) {
    bool is_word = shape_is_label(text, STATUS_WORDS, LABEL_SIZE) && policy_is_label(text) &&
                   !strpbrk(text, ":='");
    return is_word ? mask_credentials(masker, text, LINKS_TO_HOSTS) : shown_error(masker, text);
}

/* "trace.csv": "9f86…" cites a file. */
static bool is_cited_hash(const char *text, const Standing *standing) {
    return strchr(standing->key, '.') && strlen(text) == SHA256_TEXT_SIZE &&
           shape_is_hash(text, SHA256_TEXT_SIZE);
}

static const char *shown_unknown(Masker *masker, const char *text, const Standing *standing) {
    if (shape_is_api_path(text) || is_cited_hash(text, standing)) {
        return text;
    }
    bool is_shown = standing->is_telling && policy_is_label(text) &&
                    mask_credentials(masker, text, LINKS_TO_HOSTS) == text;
    return is_shown ? text : withheld(masker, text, standing);
}

/* "prompt": "1024" is a length, and "output": "12.5 tok/s" a rate. */
static bool is_no_content(const char *text, const Standing *standing) {
    bool is_long_number =
        text[strspn(text, "0123456789")] == '\0' && strlen(text) > LONGEST_CONTENT_COUNT;
    bool is_count = (shape_is_count_or_date(text) || shape_is_figures(text)) && !is_long_number;
    return is_count || (standing->kind == TEXT_CONTENT && shape_is_hash(text, LEAST_HASH_SIZE));
}

static const char *shown_private(Masker *masker, const char *text, const Standing *standing) {
    bool is_shown = false;
    if (standing->kind == TEXT_SECRET_OR_CAVEAT) {
        is_shown = !shape_is_label(text, LEAST_CAVEAT_WORDS - 1, SIZE_MAX);
    } else if (standing->kind == TEXT_SECRET) {
        is_shown = error_is_none(text);
    } else if (standing->kind != TEXT_VARIABLE) {
        is_shown = is_no_content(text, standing);
    }
    return is_shown ? mask_credentials(masker, text, LINKS_WHOLE)
                    : withheld(masker, text, standing);
}

static const char *shown_by_kind(Masker *masker, const char *text, const Standing *standing) {
    switch (standing->kind) {
    case TEXT_CAVEAT:
    case TEXT_CONCLUSION:
        return mask_credentials(masker, text, LINKS_WHOLE);
    case TEXT_STATEMENT:
        return mask_credentials(masker, text, LINKS_TO_HOSTS);
    case TEXT_STATUS:
        return shown_status(masker, text);
    case TEXT_ADDRESS:
        return shown_address(masker, text, standing);
    case TEXT_VARIABLES:
        return strchr(text, '=') ? mask_assignment(masker, text)
                                 : shown_unknown(masker, text, standing);
    case TEXT_UNKNOWN:
        return shown_unknown(masker, text, standing);
    default:
        return shown_in_shape(masker, text, standing);
    }
}

const char *policy_apply(Masker *masker, const char *text, const Standing *standing) {
    TextKind kind = standing->kind;
    if (text_is_blank(text) || private_is_withheld(text)) {
        return text;
    }
    bool is_credential = kind == TEXT_KEY_LIKE || kind >= TEXT_SECRET_OR_CAVEAT;
    if (standing->is_released && !is_credential) {
        return mask_credentials(masker, text, LINKS_WHOLE);
    }
    if (kind_is_withheld(kind)) {
        return shown_private(masker, text, standing);
    }
    if (kind == TEXT_ERROR && !standing->is_lenient) {
        return shown_error(masker, text);
    }
    if (kind == TEXT_COMMAND && !standing->is_lenient &&
        (standing->before || !shape_is_plain(text))) {
        return mask_command(masker, text, standing->before);
    }
    if (shape_is_plain(text)) {
        return text;
    }
    if (standing->is_lenient && kind != TEXT_VARIABLES) {
        return mask_credentials(masker, text, LINKS_WHOLE);
    }
    return shown_by_kind(masker, text, standing);
}

const char *policy_name(Masker *masker, const char *name) {
    /* Most are short words in small letters. */
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")] == '\0' && strlen(name) <= LABEL_SIZE) {
        return name;
    }
    const char *masked = mask_credentials(masker, name, LINKS_TO_HOSTS);
    return shape_is_name(own_words(masker->arena, masked)) ? masked
                                                           : mask_whole(masker, name, WITH_DIGEST);
}
