/* A site's index, and the frame round each of its reports. */
#include "render/site.h"

#include "base/embedded.h"
#include "base/number.h"
#include "base/text.h"
#include "render/html/writer.h"
#include "render/render.h"
#include "render/xml.h"

static const char TABLE_HEAD[] = "<table id=\"investigations\" class=\"index\">\n<thead><tr>"
                                 "<th scope=\"col\">Investigation</th>"
                                 "<th scope=\"col\">Date</th>"
                                 "<th scope=\"col\">Model</th>"
                                 "<th scope=\"col\">Hardware</th>"
                                 "<th scope=\"col\">Headline</th>"
                                 "<th scope=\"col\">Audit</th>"
                                 "<th scope=\"col\" class=\"number\">Caveats</th>"
                                 "</tr></thead>\n<tbody>\n";

/* The script shows it. */
static const char SEARCH[] = "<p id=\"search\" class=\"search\" hidden><label>Search "
                             "<input type=\"search\"></label> <span role=\"status\"></span></p>\n";

static const char *site_style(void) {
    return (const char *)embedded_find("templates/fixed/site.css").data;
}

static void write_counted(Buffer *out, size_t count, const char *noun) {
    buffer_format(out, "%s %s%s", number_count(out->arena, count), noun, count == 1 ? "" : "s");
}

/* `page` leads to the investigation's page from the one being written. */
static void write_lineage_link(Buffer *out, const SiteEntry *entry, const char *page) {
    if (entry->cites + entry->cited_by == 0) {
        return;
    }
    buffer_format(out, " <a href=\"%s#" SITE_LINKS_SECTION "\">", page);
    if (entry->cites > 0) {
        buffer_add_text(out, "Cites ");
        write_counted(out, entry->cites, "file");
    }
    if (entry->cited_by > 0) {
        buffer_add_text(out, entry->cites > 0 ? ", cited " : "Cited ");
        write_counted(out, entry->cited_by, "time");
    }
    buffer_add_text(out, "</a>");
}

static void write_files(Buffer *out, const TextList *files) {
    if (files->count == 1) {
        html_write_wrapped(out, "<p><code>", files->items[0], "</code></p>");
        return;
    }
    buffer_format(out, "<details><summary>%s files</summary>",
                  number_count(out->arena, files->count));
    for (size_t i = 0; i < files->count; i++) {
        html_write_wrapped(out, "<p><code>", files->items[i], "</code></p> ");
    }
    buffer_add_text(out, "</details>");
}

static void write_title_cell(Buffer *out, const SiteEntry *entry, const char *page) {
    buffer_format(out, "<th scope=\"row\"><a class=\"title\" href=\"%s\"", page);
    html_write_wrapped(out, ">", entry->title, "</a> ");
    write_files(out, &entry->files);
    buffer_format(out, " <p class=\"links\"><a href=\"" SITE_REPORTS "%s.pdf\">PDF</a>",
                  entry->slug);
    write_lineage_link(out, entry, page);
    buffer_add_text(out, "</p></th>");
}

/* A cell without a value has an empty sort key, which the script always puts last. */
static void write_fact_cell(Buffer *out, const char *name, const TextList *values) {
    buffer_format(out, "<td data-label=\"%s\"", name);
    if (values->count == 0) {
        buffer_add_text(out, " data-sort=\"\"><span class=\"missing\">not recorded</span></td>");
    } else {
        html_write_wrapped(out, ">", text_list_join(out->arena, values, " and "), "</td>");
    }
}

static void write_headline_cell(Buffer *out, const SiteEntry *entry, const char *page) {
    buffer_add_text(out, "<td>");
    html_write_wrapped(out, "<p>", entry->headline, "</p> ");
    for (size_t i = 0; i < entry->limit_count && i < SITE_LIMITS_NAMED; i++) {
        const DocumentNote *note = &entry->limits[i];
        buffer_add_text(out, i == 0 ? "<p class=\"aside\">Limits: " : "; ");
        buffer_format(out, "<a href=\"%s#%s\"", page, note->id);
        html_write_wrapped(out, ">", note->label, "</a>");
    }
    if (entry->limit_count > SITE_LIMITS_NAMED) {
        buffer_format(out, "; and %zu more", entry->limit_count - SITE_LIMITS_NAMED);
    }
    buffer_add_text(out, entry->limit_count > 0 ? ".</p></td>" : "</td>");
}

static void write_audit_cell(Buffer *out, const size_t checks[VERDICT_COUNT]) {
    size_t total = 0;
    buffer_format(out, "<td class=\"counts\" data-sort=\"%zu %zu\">", checks[VERDICT_CONTRADICTED],
                  checks[VERDICT_UNCHECKABLE]);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        total += checks[verdict];
        if (checks[verdict] > 0) {
            buffer_format(out, "<span%s>%s %s</span> ",
                          verdict == VERDICT_CONTRADICTED ? " class=\"bad\"" : "",
                          number_count(out->arena, checks[verdict]), verdict_name(verdict));
        }
    }
    buffer_add_text(out, total > 0 ? "</td>" : "<span class=\"missing\">no checks</span></td>");
}

static void write_entry(Buffer *out, const SiteEntry *entry) {
    const char *page = text_format(out->arena, SITE_REPORTS "%s.html", entry->slug);
    buffer_add_text(out, "<tr>");
    write_title_cell(out, entry, page);
    write_fact_cell(out, "Date", &entry->dates);
    write_fact_cell(out, "Model", &entry->models);
    write_fact_cell(out, "Hardware", &entry->hardware);
    write_headline_cell(out, entry, page);
    write_audit_cell(out, entry->checks);
    buffer_format(out, "<td class=\"number\" data-label=\"Caveats\">%zu</td></tr>\n",
                  entry->caveat_count);
}

static void write_totals(Buffer *out, const SiteIndex *index) {
    size_t files = 0;
    size_t contradicted = 0;
    for (size_t i = 0; i < index->entries.count; i++) {
        files += index->entries.items[i]->files.count;
        contradicted += index->entries.items[i]->checks[VERDICT_CONTRADICTED] > 0;
    }
    buffer_add_text(out, "<p class=\"totals\">");
    write_counted(out, index->entries.count, "investigation");
    buffer_add_text(out, " from ");
    write_counted(out, files, "file");
    buffer_add_char(out, '.');
    if (contradicted > 0) {
        buffer_format(out, " <span class=\"bad\">%s %s a contradiction.</span>",
                      number_count(out->arena, contradicted), contradicted == 1 ? "has" : "have");
    }
    if (index->unreadable.count > 0) {
        buffer_add_text(out, " <a href=\"#unreadable\">");
        write_counted(out, index->unreadable.count, "file");
        buffer_add_text(out, " could not be read.</a>");
    }
    buffer_add_text(out, "</p>\n");
}

static void write_unreadable(Buffer *out, const SiteIndex *index) {
    buffer_add_text(out, "<section id=\"unreadable\">\n<h2>Files that could not be read</h2>\n"
                         "<dl class=\"facts\">\n");
    for (size_t i = 0; i < index->unreadable.count; i++) {
        html_write_wrapped(out, "<dt><code>", index->unreadable.items[i].name, "</code></dt>");
        html_write_wrapped(out, "<dd>", index->unreadable.items[i].message, "</dd>\n");
    }
    buffer_add_text(out, "</dl>\n</section>\n");
}

void site_render_index(Buffer *out, const SiteIndex *index) {
    html_begin_page(out, index->cover, (PageExtras){.style = site_style(), .script = SITE_SCRIPT});
    buffer_add_text(out, "<article class=\"inquest site\">\n");
    html_write_masthead(out, index->cover);
    write_totals(out, index);
    if (index->entries.count > 0) {
        buffer_add_text(out, SEARCH);
        buffer_add_text(out, TABLE_HEAD);
        for (size_t i = 0; i < index->entries.count; i++) {
            write_entry(out, index->entries.items[i]);
        }
        buffer_add_text(out, "</tbody>\n</table>\n");
    }
    if (index->unreadable.count > 0) {
        write_unreadable(out, index);
    }
    buffer_add_text(out, "</article>\n");
    html_end_page(out);
}

void site_render_page(Buffer *out, const Document *document, const SiteEntry *entry) {
    html_begin_page(out, document, (PageExtras){.style = site_style()});
    buffer_format(out,
                  "<nav class=\"inquest links\" aria-label=\"Site\"><a href=\"../" SITE_INDEX
                  "\">All investigations</a> <a href=\"%s.pdf\">PDF</a>",
                  entry->slug);
    write_lineage_link(out, entry, "");
    buffer_add_text(out, "</nav>\n");
    html_render_fragment(out, document, NULL);
    html_end_page(out);
}
