/* Structure elements, and the parent tree that leads back to them from the pages. */
#include "render/pdf/write/structure.h"

typedef struct Element {
    HPDF_Dict dict;
    HPDF_Array kids;
    HPDF_Page page; /* of its first content; NULL until it has some */
} Element;

struct Structure {
    PdfFile *file;
    Element root;
    HPDF_Array parent_tree; /* keys and values in turn */
    long next_key;
    HPDF_Page page;
    HPDF_Array page_parents; /* the element of each piece of the page's marked content */
};

Structure *structure_new(PdfFile *file) {
    Structure *structure = ARENA_NEW(file->arena, Structure);
    HPDF_Dict root = pdf_new_object(file, "StructTreeRoot");
    HPDF_Dict parents = pdf_new_object(file, NULL);
    structure->file = file;
    structure->root = (Element){.dict = root, .kids = pdf_add_array(file, root, "K")};
    structure->parent_tree = pdf_add_array(file, parents, "Nums");
    pdf_set(file, root, "ParentTree", parents);
    pdf_set(file, file->doc->catalog, "StructTreeRoot", root);
    HPDF_Dict mark_info = pdf_add_dict(file, file->doc->catalog, "MarkInfo");
    pdf_set(file, mark_info, "Marked", pdf_true(file));
    return structure;
}

static long add_parent(Structure *structure, void *parent) {
    PdfFile *file = structure->file;
    long key = structure->next_key++;
    pdf_push(file, structure->parent_tree, pdf_integer(file, key));
    pdf_push(file, structure->parent_tree, parent);
    pdf_set_integer(file, structure->root.dict, "ParentTreeNextKey", structure->next_key);
    return key;
}

void structure_begin_page(Structure *structure, HPDF_Page page) {
    structure->page = page;
    structure->page_parents = pdf_array(structure->file);
    pdf_set_integer(structure->file, page, "StructParents",
                    add_parent(structure, structure->page_parents));
    pdf_set_name(structure->file, page, "Tabs", "S");
}

static HPDF_Dict add_attributes(PdfFile *file, HPDF_Dict element, const char *owner) {
    HPDF_Dict attributes = pdf_add_dict(file, element, "A");
    pdf_set_name(file, attributes, "O", owner);
    return attributes;
}

static void describe(PdfFile *file, HPDF_Dict dict, const Tag *tag) {
    pdf_set_name(file, dict, "S", tag->type);
    if (tag->alternative) {
        pdf_set_text(file, dict, "Alt", tag->alternative);
    }
    if (tag->scope) {
        pdf_set_name(file, add_attributes(file, dict, "Table"), "Scope", tag->scope);
    }
    if (tag->numbering) {
        pdf_set_name(file, add_attributes(file, dict, "List"), "ListNumbering", tag->numbering);
    }
}

static Element *element_of(Structure *structure, Tag *tag) {
    if (!tag) {
        return &structure->root;
    }
    if (!tag->element) {
        PdfFile *file = structure->file;
        const Element *parent = element_of(structure, tag->parent);
        HPDF_Dict dict = pdf_new_object(file, "StructElem");
        describe(file, dict, tag);
        pdf_set(file, dict, "P", parent->dict);
        pdf_push(file, parent->kids, dict);
        tag->element = ARENA_NEW(file->arena, Element);
        *tag->element = (Element){.dict = dict, .kids = pdf_add_array(file, dict, "K")};
    }
    return tag->element;
}

void structure_add_empty(Structure *structure, Tag *tag) {
    element_of(structure, tag);
}

static HPDF_Dict add_reference(Structure *structure, const Element *element, const char *type) {
    HPDF_Dict reference = pdf_dict(structure->file);
    pdf_set_name(structure->file, reference, "Type", type);
    pdf_set(structure->file, reference, "Pg", structure->page);
    pdf_push(structure->file, element->kids, reference);
    return reference;
}

size_t structure_add_content(Structure *structure, Tag *tag) {
    PdfFile *file = structure->file;
    Element *element = element_of(structure, tag);
    long number = (long)HPDF_Array_Items(structure->page_parents);
    pdf_push(file, structure->page_parents, element->dict);
    if (!element->page) {
        element->page = structure->page;
        pdf_set(file, element->dict, "Pg", element->page);
    }
    if (element->page == structure->page) {
        pdf_push(file, element->kids, pdf_integer(file, number));
    } else {
        pdf_set_integer(file, add_reference(structure, element, "MCR"), "MCID", number);
    }
    return (size_t)number;
}

void structure_add_annotation(Structure *structure, Tag *tag, HPDF_Dict annotation) {
    const Element *element = element_of(structure, tag);
    pdf_set(structure->file, add_reference(structure, element, "OBJR"), "Obj", annotation);
    pdf_set_integer(structure->file, annotation, "StructParent",
                    add_parent(structure, element->dict));
}

void structure_set_bounds(Structure *structure, Tag *tag, void *corners) {
    HPDF_Dict dict = element_of(structure, tag)->dict;
    HPDF_Dict attributes = add_attributes(structure->file, dict, "Layout");
    pdf_set(structure->file, attributes, "BBox", corners);
    pdf_set_name(structure->file, attributes, "Placement", "Block");
}
