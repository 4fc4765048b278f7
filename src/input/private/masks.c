/* Replacing spans of a text, and the parts of an address. */
#include "input/private/masks.h"

#include "base/text.h"
#include "input/private/kinds.h"
#include "input/private/shapes.h"

#include <string.h>

enum {
    LONGEST_PORT = 5,
    LEAST_HOST_PIECES = 8
};

Masking masking_begin(Masker *masker, const char *text) {
    return (Masking){masker, text, text, buffer_new(masker->arena)};
}

void masking_replace(Masking *masking, const char *start, size_t size, const char *with) {
    buffer_add(&masking->out, masking->kept, (size_t)(start - masking->kept));
    buffer_add_text(&masking->out, with);
    masking->kept = start + size;
}

/* A password within the text is no part of its digest. */
static const char *stand_in(Masker *masker, const char *start, size_t size, Telling telling) {
    const char *digested = NULL;
    if (telling == WITH_DIGEST) {
        digested =
            mask_credentials(masker, text_copy_size(masker->arena, start, size), LINKS_AS_TEXT);
    }
    return stand_in_for(masker->arena, start, size, digested);
}

void masking_withhold(Masking *masking, const char *start, size_t size, Telling telling) {
    masking_replace(masking, start, size, stand_in(masking->masker, start, size, telling));
}

const char *masking_end(Masking *masking) {
    if (masking->kept == masking->text) {
        return masking->text;
    }
    buffer_add_text(&masking->out, masking->kept);
    return buffer_text(&masking->out);
}

const char *mask_whole(Masker *masker, const char *text, Telling telling) {
    size_t size = strlen(text);
    return stand_in_size(text) == size ? text : stand_in(masker, text, size, telling);
}

/* A name or a number, and perhaps a port. A password that holds a "/" leaves neither. */
static bool is_host(const char *host, size_t size) {
    size_t at = *host == '[' ? strspn(host, "[0123456789abcdefABCDEF:]") : 0;
    while (at < size && (ascii_is_letter(host[at]) || strchr("0123456789.-_", host[at]))) {
        at++;
    }
    size_t port = at < size && host[at] == ':' ? strspn(host + at + 1, "0123456789") : 0;
    at += port > 0 && port <= LONGEST_PORT ? port + 1 : 0;
    return size > 0 && at >= size && !shape_has_random_run(host, size, LEAST_HOST_PIECES);
}

const char *mask_address(Masker *masker, const char *address, size_t size) {
    const char *copy = text_copy_size(masker->arena, address, size);
    size_t scheme = strspn(copy, "abcdefghijklmnopqrstuvwxyzHTPS0123456789+");
    scheme = text_starts_with(copy + scheme, "://") ? scheme + strlen("://") : 0;
    const char *rest = copy + scheme + strcspn(copy + scheme, "/?#");
    const char *host = rest;
    while (host > copy + scheme && host[-1] != '@') {
        host--;
    }
    size_t host_size = (size_t)(rest - host);
    bool may_be_user = strchr(rest, '@') && memchr(host, ':', host_size);
    if (!is_host(host, host_size) || may_be_user) {
        return mask_whole(masker, copy, WITH_DIGEST);
    }
    const char *path = rest + (*rest == '/');
    bool is_bare = path[stand_in_size(path)] == '\0' || shape_is_api_path(rest);
    if (host == copy + scheme && is_bare) {
        return NULL;
    }
    return text_format(masker->arena, "%.*s%.*s/%s", (int)scheme, copy, (int)host_size, host,
                       stand_in_for(masker->arena, copy, size - scheme - host_size,
                                    mask_credentials(masker, rest, LINKS_AS_TEXT)));
}

/* The size of "NAME=" at the start of a word, or 0. */
static size_t assignment_size(const char *at) {
    size_t size = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return size > 0 && at[size] == '=' ? size + 1 : 0;
}

const char *mask_assignment(Masker *masker, const char *text) {
    size_t size = assignment_size(text);
    const char *name = text_copy_size(masker->arena, text, size > 0 ? size - 1 : 0);
    if (size == 0 || shape_is_suspect_name(name)) {
        return mask_whole(masker, text, WITHOUT_DIGEST);
    }
    /* Any later name may be a part of this one's value. */
    const char *value =
        mask_whole(masker, text + size, name_tunes_engine(name) ? WITH_DIGEST : WITHOUT_DIGEST);
    return value == text + size ? text : text_format(masker->arena, "%s=%s", name, value);
}
