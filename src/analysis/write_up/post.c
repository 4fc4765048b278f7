/* Walking a write-up for its numbers, and giving each the words and neighbours that bear on it. */
#include "analysis/write_up/post.h"

#include "base/buffer.h"

#include <string.h>

enum {
    MAX_NUMERALS = 20 * 1000,
    HEADING_LEVELS = 6,
    MOST_CELL_WORDS = 2 /* beside its numbers: a cell with more is prose */
};

typedef struct PostReader {
    Arena *arena;
    Post post;
    Buffer plain;
    DecimalMark marks;
    const Gist *headings[HEADING_LEVELS + 1]; /* by level, each with those above it */
    const Gist *heading;
} PostReader;

/* What a block inherits from the list or table that holds it. */
typedef struct Setting {
    const Gist *lead;
    NumeralList *down;
} Setting;

typedef struct PostCell {
    const Passage *passage;
    NumeralList numerals;
    const Gist *gist;
    const TextUnit *unit; /* that its words name */
    bool is_numeric;
} PostCell;

static const Gist NO_WORDS = {0};

static bool holds_text(const MarkdownNode *node) {
    return node->kind == MARKDOWN_PARAGRAPH || node->kind == MARKDOWN_HEADING ||
           node->kind == MARKDOWN_CELL || node->kind == MARKDOWN_HTML_BLOCK;
}

static DecimalMark find_marks(Arena *arena, const MarkdownNode *root) {
    Arena *scratch = arena_child(arena);
    unsigned marks = MARK_UNKNOWN;
    for (const MarkdownNode *node = root; node; node = markdown_following(node, root)) {
        marks |= holds_text(node) ? passage_marks(passage_of(scratch, node)) : 0;
    }
    arena_release(scratch);
    return (DecimalMark)marks;
}

static Gist *joined(Arena *arena, const Gist *first, const Gist *second) {
    Gist *gist = ARENA_NEW(arena, Gist);
    gist_join(arena, gist, first);
    gist_join(arena, gist, second);
    return gist;
}

static void add_numeral(PostReader *reader, Numeral *numeral, Setting setting) {
    Post *post = &reader->post;
    if (post->numerals.count == MAX_NUMERALS) {
        size_t line = markdown_line(post->markdown, numeral->passage->block->offset);
        context_fail_at(arena_context(reader->arena), INQUEST_ERROR_LIMIT,
                        (Place){.file = post->markdown->name, .line = line},
                        "a write-up is limited to 20,000 numbers");
    }
    numeral->index = post->numerals.count;
    numeral->scopes[SCOPE_LEAD] = setting.lead;
    numeral->scopes[SCOPE_HEADING] = reader->heading;
    numeral->down = setting.down;
    LIST_PUSH(reader->arena, &post->numerals, numeral);
    if (setting.down) {
        LIST_PUSH(reader->arena, setting.down, numeral);
    }
}

static const Passage *read_passage(PostReader *reader, const MarkdownNode *block) {
    const Passage *passage = passage_of(reader->arena, block);
    buffer_format(&reader->plain, "%s\n", passage->text);
    return passage;
}

/* Returns the gist of its last sentence. */
static const Gist *read_prose(PostReader *reader, const MarkdownNode *block, Setting setting) {
    const Passage *passage = read_passage(reader, block);
    NumeralList numerals = passage_numerals(reader->arena, passage, reader->marks);
    const Gist *last = passage_read_sentences(reader->arena, passage, numerals);
    for (size_t i = 0; i < numerals.count; i++) {
        add_numeral(reader, numerals.items[i], setting);
    }
    return last;
}

static void read_heading(PostReader *reader, const MarkdownNode *heading, Setting setting) {
    const Gist *gist = read_prose(reader, heading, setting);
    reader->heading = joined(reader->arena, gist, reader->headings[heading->number - 1]);
    for (size_t level = heading->number; level <= HEADING_LEVELS; level++) {
        reader->headings[level] = reader->heading;
    }
}

static PostCell read_cell(PostReader *reader, const MarkdownNode *block) {
    Arena *arena = reader->arena;
    PostCell cell = {.passage = read_passage(reader, block)};
    cell.numerals = passage_numerals(arena, cell.passage, reader->marks);
    passage_read_sentences(arena, cell.passage, cell.numerals);
    Gist gist = gist_of(arena, cell.passage->text, cell.passage->size);
    cell.gist = arena_copy(arena, &gist, 1, sizeof gist);
    cell.is_numeric = cell.numerals.count > 0 && cell.numerals.count <= MOST_CELL_NUMERALS &&
                      gist.words.count <= MOST_CELL_WORDS &&
                      (cell.numerals.items[0]->start < cell.passage->size / 2 ||
                       cell.numerals.items[0]->start <= strlen("approx. "));
    cell.unit = cell.is_numeric ? NULL : unit_named_in(cell.passage->text);
    return cell;
}

/* One row or column of a table, and what its labels say. */
typedef struct PostLine {
    Gist label;
    const TextUnit *unit;
    NumeralList numerals;
    bool is_of_names;
} PostLine;

/* A number labels its line where the corner, or its header, calls it a load. */
static void add_label(Arena *arena, PostLine *line, const PostCell *cell, const PostCell *header) {
    gist_join(arena, &line->label, cell->gist);
    line->unit = line->unit ? line->unit : cell->unit;
    if (cell->numerals.count == 1 && !header->is_numeric) {
        gist_add_load(arena, &line->label, header->gist, cell->numerals.items[0]->amounts[0].value);
    }
}

/* A row is labelled by its leading cells, up to its first result. */
static PostLine *read_row_label(Arena *arena, const PostCell *row, const PostCell *headers,
                                size_t width) {
    PostLine *line = ARENA_NEW(arena, PostLine);
    line->is_of_names = header_is_of_names(row[0].passage->text);
    for (size_t i = 0; i < width; i++) {
        const Gist *header = headers[i].gist;
        bool is_result = (header->topics & TOPICS_OF_METRIC) || header->stats.count > 0 ||
                         (headers[i].unit && !(header->topics & TOPIC_RATE));
        if (i > 0 && (row[i].is_numeric ? is_result : row[i].numerals.count > 0)) {
            break;
        }
        add_label(arena, line, &row[i], &headers[i]);
    }
    return line;
}

static void place_in_table(PostReader *reader, Numeral *numeral, const PostCell *cell,
                           PostLine *row, const PostLine *column) {
    Arena *arena = reader->arena;
    const Gist *labels = joined(arena, &row->label, &column->label);
    numeral->row_label = &row->label;
    numeral->header = &column->label;
    numeral->is_cell = cell->is_numeric;
    if (!cell->is_numeric) {
        numeral->scopes[SCOPE_LEAD] = labels;
        return;
    }
    Gist *words = joined(arena, cell->gist, labels);
    if (numeral->is_spread) {
        words->stats = (TextList){0};
    }
    numeral->is_bound = cell->gist->is_aside || labels->is_bound;
    numeral->scopes[SCOPE_CLAUSE] = words;
    numeral->scopes[SCOPE_SENTENCE] = numeral->scopes[SCOPE_CLAUSE];
    numeral->said = numeral->scopes[SCOPE_CLAUSE];
    numeral->across = &row->numerals;
    LIST_PUSH(arena, &row->numerals, numeral);
    if (!numeral->unit) {
        numeral->unit = column->unit ? column->unit : row->unit;
    }
}

static void read_row(PostReader *reader, PostTable *table, const PostCell *cells,
                     const PostCell *headers, PostLine *columns, const Gist *lead) {
    PostLine *row = table->row_count == 0
                        ? ARENA_NEW(reader->arena, PostLine)
                        : read_row_label(reader->arena, cells, headers, table->column_count);
    for (size_t i = 0; i < table->column_count; i++) {
        bool are_names = columns[i].is_of_names || row->is_of_names;
        for (size_t slot = 0; slot < cells[i].numerals.count; slot++) {
            Numeral *numeral = cells[i].numerals.items[slot];
            if (are_names && !numeral->unit) {
                continue;
            }
            add_numeral(reader, numeral,
                        (Setting){lead, cells[i].is_numeric ? &columns[i].numerals : NULL});
            place_in_table(reader, numeral, &cells[i], row, &columns[i]);
            numeral->row = table->row_count;
            numeral->column = i;
            numeral->slot = slot;
            if (numeral->is_cell) {
                LIST_PUSH(reader->arena, &table->cells, numeral);
            }
        }
    }
    table->row_count++;
}

static void read_table(PostReader *reader, const MarkdownNode *block, const Gist *lead) {
    Arena *arena = reader->arena;
    PostTable table = {0};
    LIST(PostCell) cells = {0};
    for (const MarkdownNode *row = block->first; row; row = row->next) {
        for (const MarkdownNode *cell = row->first; cell; cell = cell->next) {
            LIST_PUSH(arena, &cells, read_cell(reader, cell));
            table.column_count += row == block->first;
        }
    }
    PostLine *columns = ARENA_ARRAY(arena, PostLine, table.column_count);
    for (size_t i = 0; i < table.column_count; i++) {
        add_label(arena, &columns[i], &cells.items[i], &cells.items[0]);
        columns[i].is_of_names = header_is_of_names(cells.items[i].passage->text);
    }
    for (size_t i = 0; i < cells.count; i += table.column_count) {
        read_row(reader, &table, cells.items + i, cells.items, columns, lead);
    }
    LIST_PUSH(arena, &reader->post.tables, table);
}

static void read_blocks(PostReader *reader, const MarkdownNode *parent, Setting setting) {
    const Gist *before = setting.lead;
    for (const MarkdownNode *block = parent->first; block; block = block->next) {
        if (block->kind == MARKDOWN_HEADING) {
            read_heading(reader, block, setting);
            before = setting.lead;
        } else if (block->kind == MARKDOWN_HTML_BLOCK) {
            read_prose(reader, block, setting);
        } else if (block->kind == MARKDOWN_PARAGRAPH) {
            before = joined(reader->arena, read_prose(reader, block, setting), setting.lead);
        } else if (block->kind == MARKDOWN_TABLE) {
            read_table(reader, block, before);
            before = setting.lead;
        } else if (block->kind == MARKDOWN_LIST) {
            read_blocks(reader, block, (Setting){before, ARENA_NEW(reader->arena, NumeralList)});
            before = setting.lead;
        } else {
            read_blocks(reader, block, setting);
        }
    }
}

Post post_read(Arena *arena, const Markdown *markdown) {
    PostReader reader = {.arena = arena,
                         .post.markdown = markdown,
                         .plain = buffer_new(arena),
                         .marks = find_marks(arena, markdown->root),
                         .heading = &NO_WORDS};
    for (size_t level = 0; level <= HEADING_LEVELS; level++) {
        reader.headings[level] = &NO_WORDS;
    }
    read_blocks(&reader, markdown->root, (Setting){.lead = &NO_WORDS});
    reader.post.plain_text = buffer_text(&reader.plain);
    return reader.post;
}
