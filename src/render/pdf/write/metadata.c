/* What the file says of itself: title, author and date, its standards, its language and colours. */
#include "base/embedded.h"
#include "base/text.h"
#include "render/pdf/write/parts.h"
#include "render/xml.h"

#include <string.h>

#define CREATOR "inquest " INQUEST_VERSION
#define PRODUCER "libharu " HPDF_VERSION_TEXT

enum {
    DAY_LENGTH = sizeof "YYYY-MM-DD" - 1,
    RGB_COMPONENTS = 3
};

static const char XMP_START[] =
    "<?xpacket begin=\"\uFEFF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n"
    "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\">\n"
    "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\n"
    "<rdf:Description rdf:about=\"\"\n"
    " xmlns:dc=\"http://purl.org/dc/elements/1.1/\"\n"
    " xmlns:xmp=\"http://ns.adobe.com/xap/1.0/\"\n"
    " xmlns:pdf=\"http://ns.adobe.com/pdf/1.3/\"\n"
    " xmlns:pdfaid=\"http://www.aiim.org/pdfa/ns/id/\"\n"
    " xmlns:pdfuaid=\"http://www.aiim.org/pdfua/ns/id/\"\n"
    " xmlns:pdfaExtension=\"http://www.aiim.org/pdfa/ns/extension/\"\n"
    " xmlns:pdfaSchema=\"http://www.aiim.org/pdfa/ns/schema#\"\n"
    " xmlns:pdfaProperty=\"http://www.aiim.org/pdfa/ns/property#\">\n"
    "<pdfaid:part>3</pdfaid:part>\n"
    "<pdfaid:conformance>A</pdfaid:conformance>\n"
    "<pdfuaid:part>1</pdfuaid:part>\n"
    "<xmp:CreatorTool>" CREATOR "</xmp:CreatorTool>\n"
    "<pdf:Producer>" PRODUCER "</pdf:Producer>\n";

/* PDF/A-3 is older than PDF/UA's property, which must therefore be described. */
static const char XMP_END[] =
    "<pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType=\"Resource\">\n"
    "<pdfaSchema:schema>PDF/UA identification</pdfaSchema:schema>\n"
    "<pdfaSchema:namespaceURI>http://www.aiim.org/pdfua/ns/id/</pdfaSchema:namespaceURI>\n"
    "<pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix>\n"
    "<pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType=\"Resource\">\n"
    "<pdfaProperty:name>part</pdfaProperty:name>\n"
    "<pdfaProperty:valueType>Integer</pdfaProperty:valueType>\n"
    "<pdfaProperty:category>internal</pdfaProperty:category>\n"
    "<pdfaProperty:description>The part of ISO 14289</pdfaProperty:description>\n"
    "</rdf:li></rdf:Seq></pdfaSchema:property>\n"
    "</rdf:li></rdf:Bag></pdfaExtension:schemas>\n"
    "</rdf:Description>\n</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end=\"r\"?>";

typedef struct Metadata {
    PdfFile *file;
    Buffer xmp;
} Metadata;

/* The information dictionary and the XMP packet must agree, so both are written together. */
static void add_field(Metadata *metadata, const char *key, const char *text, const char *open,
                      const char *close) {
    text = pdf_shortened(metadata->file->arena, text);
    pdf_set_text(metadata->file, metadata->file->doc->info, key, text);
    buffer_add_text(&metadata->xmp, open);
    xml_write_text(&metadata->xmp, text);
    buffer_add_text(&metadata->xmp, close);
}

/* Whether the text begins like the pattern, in which "0" is any digit. */
static bool matches(const char *text, const char *pattern) {
    while (*pattern && (*pattern == '0' ? ascii_is_digit(*text) : *text == *pattern)) {
        text++;
        pattern++;
    }
    return *pattern == '\0';
}

/* The time is kept only if it is in a form that both notations have. */
static const char *storable_date(Arena *arena, const char *date) {
    static const char *const FORMS[] = {"0000-00-00T00:00:00Z", "0000-00-00T00:00:00+00:00",
                                        "0000-00-00T00:00:00-00:00"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (matches(date, FORMS[i]) && strlen(date) == strlen(FORMS[i])) {
            return date;
        }
    }
    return matches(date, "0000-00-00") ? text_copy_size(arena, date, DAY_LENGTH) : NULL;
}

/* "2026-01-02T03:04:05+01:00" becomes "D:20260102030405+01'00'". */
static const char *in_pdf_notation(Arena *arena, const char *date) {
    Buffer out = buffer_new(arena);
    bool has_offset = false;
    buffer_add_text(&out, "D:");
    for (size_t i = 0; date[i]; i++) {
        bool is_sign = i > DAY_LENGTH && (date[i] == '+' || date[i] == '-');
        has_offset = has_offset || is_sign;
        if (ascii_is_digit(date[i]) || is_sign || date[i] == 'Z') {
            buffer_add_char(&out, date[i]);
        } else if (has_offset) {
            buffer_add_char(&out, '\'');
        }
    }
    buffer_add_text(&out, has_offset ? "'" : "");
    return buffer_text(&out);
}

static void add_date(Metadata *metadata, const char *date) {
    PdfFile *file = metadata->file;
    date = date ? storable_date(file->arena, date) : NULL;
    if (date) {
        pdf_set_text(file, file->doc->info, "CreationDate", in_pdf_notation(file->arena, date));
        buffer_format(&metadata->xmp, "<xmp:CreateDate>%s</xmp:CreateDate>\n", date);
    }
}

static void add_description(PdfFile *file, const Document *document) {
    Metadata metadata = {file, buffer_new(file->arena)};
    buffer_add_text(&metadata.xmp, XMP_START);
    pdf_set_text(file, file->doc->info, "Creator", CREATOR);
    pdf_set_text(file, file->doc->info, "Producer", PRODUCER);
    add_field(&metadata, "Title", text_is_blank(document->title) ? "Report" : document->title,
              "<dc:title><rdf:Alt><rdf:li xml:lang=\"x-default\">",
              "</rdf:li></rdf:Alt></dc:title>\n");
    if (!text_is_blank(document->author)) {
        add_field(&metadata, "Author", document->author, "<dc:creator><rdf:Seq><rdf:li>",
                  "</rdf:li></rdf:Seq></dc:creator>\n");
    }
    add_date(&metadata, document->date);
    buffer_add_text(&metadata.xmp, XMP_END);

    HPDF_Dict stream = pdf_new_object(file, "Metadata");
    pdf_set_name(file, stream, "Subtype", "XML");
    pdf_set_plain_data(file, stream, buffer_bytes(&metadata.xmp));
    pdf_set(file, file->doc->catalog, "Metadata", stream);
}

static void add_output_intent(PdfFile *file) {
    HPDF_Dict profile = pdf_new_stream(file, embedded_find("color/srgb.icc"));
    pdf_set_integer(file, profile, "N", RGB_COMPONENTS);
    HPDF_Dict intent = pdf_new_object(file, "OutputIntent");
    pdf_set_name(file, intent, "S", "GTS_PDFA1");
    pdf_set_text(file, intent, "OutputConditionIdentifier", "sRGB IEC61966-2.1");
    pdf_set(file, intent, "DestOutputProfile", profile);
    pdf_push(file, pdf_add_array(file, file->doc->catalog, "OutputIntents"), intent);
}

void write_metadata(PdfFile *file, const Document *document) {
    add_description(file, document);
    add_output_intent(file);
    pdf_set_text(file, file->doc->catalog, "Lang", "en");
    HPDF_Dict preferences = pdf_add_dict(file, file->doc->catalog, "ViewerPreferences");
    pdf_set(file, preferences, "DisplayDocTitle", pdf_true(file));
}
