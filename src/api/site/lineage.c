/* Lineage across a whole tree: which file each cited hash means, and what the audit makes of it. */
#include "api/site/site.h"

#include "base/text.h"

#include <string.h>

typedef struct Finder {
    Arena *arena;
    Map by_hash;
    Map by_path;
    Map by_base_name;
    Map repeated_names;
} Finder;

static void finder_add(Finder *finder, SiteFile *file) {
    const char *base_name = text_base_name(file->file.name);
    if (!map_get(&finder->by_hash, file->sha256.hex)) {
        map_put(finder->arena, &finder->by_hash, file->sha256.hex, file);
    }
    if (map_get(&finder->by_base_name, base_name)) {
        map_put(finder->arena, &finder->repeated_names, base_name, file);
    }
    map_put(finder->arena, &finder->by_base_name, base_name, file);
    map_put(finder->arena, &finder->by_path, file->file.name, file);
}

/* The file at `name`, taken from the folder that is the first `size` bytes of `path`. */
static SiteFile *find_under(const Finder *finder, const char *path, size_t size, const char *name) {
    return map_get(&finder->by_path, text_format(finder->arena, "%.*s%s", (int)size, path, name));
}

/* Names such as summary.json recur across a tree, so a distant file counts only if it is the one
 * file of its name. */
static SiteFile *find_by_name(const Finder *finder, const char *citing, const char *name) {
    size_t folder = (size_t)(text_base_name(citing) - citing);
    const char *base_name = text_base_name(name);
    SiteFile *found = NULL;
    for (size_t size = folder + 1; !found && size-- > 0;) {
        if (size == 0 || citing[size - 1] == '/') {
            found = find_under(finder, citing, size, name);
        }
    }
    if (!found) {
        found = find_under(finder, citing, folder, base_name);
    }
    if (!found && !map_get(&finder->repeated_names, base_name)) {
        found = map_get(&finder->by_base_name, base_name);
    }
    return found;
}

/* Whether the file is the one that another citation of the same name means. */
static bool is_spoken_for(const SiteFile *file, const LinkList *cites) {
    for (size_t i = 0; i < cites->count; i++) {
        if (citation_is_met_by(&cites->items[i]->citation, file->file.name, file->sha256.hex)) {
            return true;
        }
    }
    return false;
}

static SiteFile *find_cited(const Finder *finder, const Link *link) {
    const Citation *citation = &link->citation;
    SiteFile *named =
        citation->name ? find_by_name(finder, link->from->file.name, citation->name) : NULL;
    SiteFile *same = map_get(&finder->by_hash, citation->sha256);
    if (!named || named == link->from) {
        return same;
    }
    if (text_equal(named->sha256.hex, citation->sha256)) {
        return named;
    }
    return same || is_spoken_for(named, &link->from->cites) ? same : named;
}

static void link_file(Site *site, const Finder *finder, const SiteFile *file) {
    for (size_t i = 0; i < file->cites.count; i++) {
        Link *link = file->cites.items[i];
        SiteFile *cited = find_cited(finder, link);
        if (!cited) {
            continue;
        }
        link->to = cited;
        LIST_PUSH(site->arena, &cited->cited_by, link);
        file->investigation->entry.cites++;
        if (cited->investigation) {
            cited->investigation->entry.cited_by++;
        }
    }
}

void site_link(Site *site) {
    Finder finder = {.arena = arena_child(site->arena)};
    for (size_t i = 0; i < site->files.count; i++) {
        finder_add(&finder, site->files.items[i]);
    }
    for (size_t i = 0; i < site->files.count; i++) {
        link_file(site, &finder, site->files.items[i]);
    }
    arena_release(finder.arena);
}

bool link_holds(const Link *link) {
    return link->to && text_equal(link->to->sha256.hex, link->citation.sha256);
}

static void settle(Arena *arena, Audit *audit, Check *check, const Link *link) {
    Source *cited = ARENA_NEW(arena, Source);
    cited->name = link->to->file.name;
    cited->sha256 = link->to->sha256;
    audit->counts[check->verdict]--;
    check->cited = cited;
    check->recomputed_hash = cited->sha256.hex;
    check->verdict = link_holds(link) ? VERDICT_RECOMPUTED : VERDICT_CONTRADICTED;
    check->detail = link_holds(link)
                        ? NULL
                        : "The file of that name has other bytes than the one that was cited.";
    audit->counts[check->verdict]++;
}

static const char *citation_key(Arena *arena, size_t source, const char *pointer,
                                const char *hash) {
    return text_format(arena, "%zu %s %s", source, text_lower(arena, hash), pointer ? pointer : "");
}

void site_audit_links(Arena *arena, Audit *audit, const Investigation *investigation) {
    Map links = {0};
    for (size_t source = 0; source < investigation->files.count; source++) {
        const LinkList *cites = &investigation->files.items[source]->cites;
        for (size_t i = 0; i < cites->count; i++) {
            const Citation *citation = &cites->items[i]->citation;
            map_put(arena, &links, citation_key(arena, source, citation->pointer, citation->sha256),
                    cites->items[i]);
        }
    }
    for (size_t i = 0; i < audit->checks.count; i++) {
        Check *check = audit->checks.items[i];
        if (check->stated_hash) {
            const Link *link = map_get(&links, citation_key(arena, check->source->index,
                                                            check->pointer, check->stated_hash));
            if (link && link->to) {
                settle(arena, audit, check, link);
            }
        }
    }
}

/* The file's name, as a link to its page or to the reason that it has none. */
static void add_file(Arena *arena, Node *parent, const SiteFile *file) {
    Node *link = node_add(arena, parent, NODE_LINK);
    link->target = file->investigation
                       ? text_format(arena, "%s.html", file->investigation->entry.slug)
                       : "../" SITE_INDEX "#unreadable";
    node_add_leaf(arena, link, NODE_CODE, file->file.name);
}

static void add_link(Arena *arena, Node *list, const Link *link, bool is_outward) {
    Node *line = node_add(arena, node_add(arena, list, NODE_ITEM), NODE_PARAGRAPH);
    if (is_outward) {
        node_add_leaf(arena, line, NODE_CODE, link->from->file.name);
        node_add_text(arena, line, " cites ");
        add_file(arena, line, link->to);
    } else {
        node_add_leaf(arena, line, NODE_CODE, link->to->file.name);
        node_add_text(arena, line, " is cited by ");
        add_file(arena, line, link->from);
    }
    if (link_holds(link)) {
        node_add_text(arena, line, ": the hash matches.");
    } else {
        node_add_text(arena, line, ": ");
        node_add_leaf(arena, line, NODE_VERDICT, "contradicted")->mood = MOOD_BAD;
        node_add_text(arena, line, ", the file has other bytes than were cited.");
    }
}

static void add_links(Arena *arena, Node *list, const LinkList *links, bool is_outward) {
    for (size_t i = 0; i < links->count; i++) {
        if (links->items[i]->to) {
            add_link(arena, list, links->items[i], is_outward);
        }
    }
}

void site_add_links(Arena *arena, Document *document, const Investigation *investigation) {
    if (investigation->entry.cites + investigation->entry.cited_by == 0) {
        return;
    }
    Node *section = node_add(arena, document->root, NODE_SECTION);
    section->id = SITE_LINKS_SECTION;
    Node *heading = node_add(arena, section, NODE_HEADING);
    heading->level = 2;
    node_add_text(arena, heading, "Linked investigations");
    Node *list = node_add(arena, section, NODE_LIST);
    for (size_t i = 0; i < investigation->files.count; i++) {
        add_links(arena, list, &investigation->files.items[i]->cites, true);
        add_links(arena, list, &investigation->files.items[i]->cited_by, false);
    }
    if (investigation->entry.cites > 0) {
        Node *aside = node_add(arena, section, NODE_PARAGRAPH);
        aside->is_small = true;
        node_add_text(arena, aside,
                      "This page checks cited hashes against the whole archive. The PDF stands "
                      "alone, and checks them only against the files of this investigation.");
    }
}
