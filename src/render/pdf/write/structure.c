/* Structure elements, and the parent tree that leads back to them from the pages. Each element's
 * text stays open at its list of kids until the end. */
#include "render/pdf/write/structure.h"

typedef struct Element {
    Verbatim *object;
    HPDF_Page page; /* on which it begins */
} Element;

struct Structure {
    PdfFile *file;
    Element root;
    LIST(Verbatim *) open; /* the elements below the root */
    Verbatim *parent_tree;
    size_t next_key;
    HPDF_Page page;
    Verbatim *page_parents; /* the element of each piece of the page's marked content */
    size_t page_pieces;
};

Structure *structure_new(PdfFile *file) {
    Structure *structure = ARENA_NEW(file->arena, Structure);
    structure->file = file;
    structure->root.object = verbatim_new(file, "<</Type/StructTreeRoot/K[");
    structure->parent_tree = verbatim_new(file, "<</Nums[");
    pdf_set(file, file->doc->catalog, "StructTreeRoot", structure->root.object);
    HPDF_Dict mark_info = pdf_add_dict(file, file->doc->catalog, "MarkInfo");
    pdf_set(file, mark_info, "Marked", pdf_true(file));
    return structure;
}

static size_t add_parent(Structure *structure, const Verbatim *parent) {
    verbatim_add_count(structure->parent_tree, "", structure->next_key);
    verbatim_add_reference(structure->parent_tree, "", parent);
    return structure->next_key++;
}

static void end_page(Structure *structure) {
    if (structure->page_parents) {
        verbatim_add_word(structure->page_parents, "", "]");
    }
}

void structure_begin_page(Structure *structure, HPDF_Page page) {
    end_page(structure);
    structure->page = page;
    structure->page_parents = verbatim_new(structure->file, "[");
    structure->page_pieces = 0;
    size_t key = add_parent(structure, structure->page_parents);
    pdf_set_integer(structure->file, page, "StructParents", (long)key);
    pdf_set_name(structure->file, page, "Tabs", "S");
}

/* `corners` may be NULL. */
static void describe(Verbatim *object, const Tag *tag, const double *corners) {
    verbatim_add_word(object, "/S/", tag->type);
    if (tag->alternative) {
        verbatim_add_text(object, "/Alt", tag->alternative);
    }
    if (tag->scope) {
        verbatim_add_word(object, "/A<</O/Table/Scope/", tag->scope);
    } else if (tag->numbering) {
        verbatim_add_word(object, "/A<</O/List/ListNumbering/", tag->numbering);
    } else if (corners) {
        verbatim_add_corners(object, "/A<</O/Layout/Placement/Block/BBox", corners);
    }
    verbatim_add_word(object, tag->scope || tag->numbering || corners ? ">>" : "", "/K[");
}

static Element *element_of(Structure *structure, Tag *tag, const double *corners) {
    if (!tag) {
        return &structure->root;
    }
    if (!tag->element) {
        Arena *arena = structure->file->arena;
        const Element *parent = element_of(structure, tag->parent, NULL);
        Verbatim *object = verbatim_new(structure->file, "<</Type/StructElem");
        verbatim_add_reference(object, "/Pg ", structure->page);
        verbatim_add_reference(object, "/P ", parent->object);
        describe(object, tag, corners);
        verbatim_add_reference(parent->object, "", object);
        LIST_PUSH(arena, &structure->open, object);
        tag->element = ARENA_NEW(arena, Element);
        *tag->element = (Element){object, structure->page};
    }
    return tag->element;
}

void structure_add_empty(Structure *structure, Tag *tag) {
    element_of(structure, tag, NULL);
}

void structure_add_figure(Structure *structure, Tag *tag, const double corners[4]) {
    element_of(structure, tag, corners);
}

size_t structure_add_content(Structure *structure, Tag *tag) {
    const Element *element = element_of(structure, tag, NULL);
    size_t number = structure->page_pieces++;
    verbatim_add_reference(structure->page_parents, "", element->object);
    if (element->page == structure->page) {
        verbatim_add_count(element->object, "", number);
    } else {
        verbatim_add_count(element->object, "<</Type/MCR/MCID ", number);
        verbatim_add_reference(element->object, "/Pg ", structure->page);
        verbatim_add_word(element->object, "", ">>");
    }
    return number;
}

size_t structure_add_annotation(Structure *structure, Tag *tag, const Verbatim *annotation) {
    Verbatim *object = element_of(structure, tag, NULL)->object;
    verbatim_add_reference(object, "<</Type/OBJR/Pg ", structure->page);
    verbatim_add_reference(object, "/Obj ", annotation);
    verbatim_add_word(object, "", ">>");
    return add_parent(structure, object);
}

void structure_finish(Structure *structure) {
    end_page(structure);
    for (size_t i = 0; i < structure->open.count; i++) {
        verbatim_add_word(structure->open.items[i], "", "]>>");
    }
    verbatim_add_word(structure->parent_tree, "", "]>>");
    verbatim_add_reference(structure->root.object, "]/ParentTree ", structure->parent_tree);
    verbatim_add_count(structure->root.object, "/ParentTreeNextKey ", structure->next_key);
    verbatim_add_word(structure->root.object, "", ">>");
}
