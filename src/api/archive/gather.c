/* Finds the files that a PDF was made from. Those named beside it are matched by their hashes. */
#include "api/archive/inquiry.h"
#include "api/unpack.h"
#include "base/text.h"
#include "input/private.h"
#include "render/pdf/pdf.h"

typedef struct Offer {
    const char *name;
    Bytes bytes;
    const char *sha256;
    bool is_needed; /* the manifest has its hash */
    bool is_reported;
} Offer;

typedef struct Offers {
    Offer *items;
    size_t count;
    Map by_hash;
    size_t unrelated; /* neither needed, nor named like a file that is */
    Map strangers;    /* those that are not needed, by base name */
} Offers;

static const char *hash_of(Arena *arena, Bytes bytes) {
    Sha256 hash = sha256_of(bytes);
    return text_copy(arena, hash.hex);
}

static Offers index_offers(Inquiry *inquiry, const inquest_file *others, size_t other_count) {
    Arena *arena = inquiry->arena;
    Map wanted = {0};
    Map names = {0};
    for (size_t i = 0; i < inquiry->manifest->files.count; i++) {
        ManifestFile *file = &inquiry->manifest->files.items[i];
        map_put(arena, &wanted, file->sha256, file);
        map_put(arena, &names, text_base_name(file->name), file);
        if (file->cleaned) {
            map_put(arena, &wanted, file->cleaned->sha256, file);
        }
    }
    inquest_request given = {.files = others, .file_count = other_count};
    inquest_request unpacked = api_unpack(arena, &given, &wanted, false);
    const inquest_file *files = unpacked.files;
    size_t count = unpacked.file_count;
    Offers offers = {.items = ARENA_ARRAY(arena, Offer, count), .count = count};
    for (size_t i = 0; i < count; i++) {
        Offer *offer = &offers.items[i];
        offer->name = private_file_name(arena, text_copy_valid(arena, files[i].name));
        offer->bytes = file_bytes(&files[i]);
        offer->sha256 = hash_of(arena, offer->bytes);
        offer->is_needed = !files[i].problem && map_get(&wanted, offer->sha256) != NULL;
        if (offer->is_needed) {
            map_put(arena, &offers.by_hash, offer->sha256, offer);
        } else if (files[i].problem || !map_get(&names, text_base_name(offer->name))) {
            offers.unrelated++;
        } else {
            map_put(arena, &offers.strangers, text_base_name(offer->name), offer);
        }
    }
    return offers;
}

static void object_to_hash(Inquiry *inquiry, const ManifestFile *file, const char *where,
                           const char *sha256) {
    inquiry_object(inquiry, "The %s %s differs: the PDF records SHA-256 %s, but %s has %s.",
                   manifest_file_kind(file), file->name, file->sha256, where, sha256);
}

static void take_cleaned_copy(Inquiry *inquiry, ManifestFile *file, const char *sha256) {
    file->has_cleaned_bytes = true;
    if (text_equal(sha256, file->cleaned->sha256)) {
        inquiry_say(inquiry, "A cleaned copy of the %s %s is attached, and its SHA-256 matches.",
                    manifest_file_kind(file), file->name);
    } else {
        inquiry_object(inquiry,
                       "The cleaned copy of the %s %s differs: the PDF records SHA-256 %s, but the "
                       "attachment has %s.",
                       manifest_file_kind(file), file->name, file->cleaned->sha256, sha256);
    }
}

/* An altered file is still used, to show which values it changes. */
static void take_attachment(Inquiry *inquiry, ManifestFile *file) {
    size_t size = file->cleaned ? file->cleaned->size : file->size;
    file->bytes = file->attachment ? pdf_read_attachment(inquiry->reader, file->attachment, size)
                                   : pdf_read_record(inquiry->reader, PDF_NOTES_KEY);
    if (!file->bytes.data) {
        if (file->attachment) {
            inquiry_object(inquiry, "The %s %s differs: its attachment has been removed.",
                           manifest_file_kind(file), file->name);
        }
        return;
    }
    const char *sha256 = hash_of(inquiry->arena, file->bytes);
    if (file->cleaned) {
        take_cleaned_copy(inquiry, file, sha256);
    } else if (text_equal(sha256, file->sha256)) {
        inquiry_say(inquiry, "The %s %s is %s, and its SHA-256 matches.", manifest_file_kind(file),
                    file->name, file->attachment ? "attached" : "stored");
    } else {
        object_to_hash(inquiry, file, "the attachment", sha256);
    }
}

static void take_offer(Inquiry *inquiry, ManifestFile *file, const Offers *offers) {
    const Offer *match = map_get(&offers->by_hash, file->sha256);
    Offer *namesake = map_get(&offers->strangers, text_base_name(file->name));
    /* Among unrelated files, a namesake of one that the PDF carries is as likely another run's. */
    bool is_meant = !file->bytes.data || offers->unrelated == 0;
    if (match) {
        file->bytes = match->bytes;
        file->has_cleaned_bytes = false;
        inquiry_say(inquiry, "The %s %s was given as %s, and its SHA-256 matches.",
                    manifest_file_kind(file), file->name, match->name);
    } else if (namesake && !namesake->is_reported && is_meant) {
        namesake->is_reported = true;
        file->bytes = file->bytes.data ? file->bytes : namesake->bytes;
        object_to_hash(inquiry, file, namesake->name, namesake->sha256);
    }
}

/* The embedded part of a font stands in for it, and an unused font is not needed at all. */
static void take_embedded_font(Inquiry *inquiry, ManifestFile *file, size_t index) {
    const char *key = text_format(inquiry->arena, PDF_FONT_KEY_FORMAT, index);
    file->bytes = file->bytes.data ? file->bytes : pdf_read_record(inquiry->reader, key);
}

static bool require_bytes(Inquiry *inquiry, ManifestFile *file) {
    if (!file->bytes.data && (file->size == 0 || file->problem)) {
        file->bytes.data = (const unsigned char *)"";
    }
    if (!file->bytes.data) {
        inquiry_object(inquiry, "The %s %s (SHA-256 %s) is not attached. Give it too, to go on.",
                       manifest_file_kind(file), file->name, file->sha256);
    }
    return file->bytes.data != NULL;
}

static void tell_of_unused(Inquiry *inquiry, const Offers *offers) {
    const char *first = NULL;
    size_t count = 0;
    for (const Offer *offer = offers->items; offer < offers->items + offers->count; offer++) {
        if (!offer->is_needed && !offer->is_reported && count++ == 0) {
            first = offer->name;
        }
    }
    if (count > 0) {
        inquiry_say(inquiry, "Passed over, as no source of this report: %s%s.", first,
                    count > 1 ? text_format(inquiry->arena, " and %zu more", count - 1) : "");
    }
}

bool inquiry_gather_files(Inquiry *inquiry, const inquest_file *others, size_t other_count) {
    Offers offers = index_offers(inquiry, others, other_count);
    bool is_complete = true;
    size_t font_count = 0;
    for (size_t i = 0; i < inquiry->manifest->files.count; i++) {
        ManifestFile *file = &inquiry->manifest->files.items[i];
        if (file->attachment || manifest_keeps_unlisted(file)) {
            take_attachment(inquiry, file);
        }
        take_offer(inquiry, file, &offers);
        if (file->role == INQUEST_ROLE_FONT) {
            take_embedded_font(inquiry, file, font_count++);
        } else if (!require_bytes(inquiry, file)) {
            is_complete = false;
        }
    }
    tell_of_unused(inquiry, &offers);
    return is_complete;
}
