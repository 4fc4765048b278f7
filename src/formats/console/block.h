/* What one tool printed of its results, and what a tool's reader does with it. */
#ifndef FORMATS_CONSOLE_BLOCK_H
#define FORMATS_CONSOLE_BLOCK_H

#include "formats/console/drawn.h"

typedef struct Block Block;
typedef LIST(Entry) EntryList;

typedef struct Tool {
    const char *title;
    const char *commands; /* what its command lines hold, with "|" between them; may be NULL */
    /* The index of the line after a block that starts at block->first, or 0. It never fails. */
    size_t (*find_end)(const Block *block);
    void (*read)(Block *block);
} Tool;

struct Block {
    Arena *arena;
    const Transcript *text;
    const Tool *tool;
    const Drawn *table; /* the one that starts on its first line; else NULL */
    size_t first;       /* these four are indices of lines */
    size_t end;
    size_t since; /* the end of the block before */
    size_t until; /* the start of the next */
    const char *heading;
    size_t heading_line;
    size_t passage; /* the number of headings and code fences above it */
    /* Set before it is read. */
    Reader *reader;
    EntryList options; /* of the command that ran it */
    EntryList server;  /* of the command that started the server */
};

const char *block_without_margin(const Block *block, const char *line);

/* A line as "label: value". Without a value, its text is NULL. */
Entry block_entry(const Block *block, size_t index);

/* Whether a label is one of the space-separated names, less case and what is between its words. */
bool label_is(const char *label, const char *names);

/* The first line from `first` to before `end` with such a label; its text is NULL if none. */
Entry block_find(const Block *block, size_t first, size_t end, const char *names);

/* Where the labelled lines from block->first on end. A second line that holds `once` ends them. */
size_t block_end_of_lines(const Block *block, const char *once);

/* Starts a run, which the tool's title tells from those of other tools. */
Recap *block_begin(const Block *block, const Line *line, Dialect dialect);

void block_take_lines(const Block *block, Recap *recap);

/* Adds what the heading and the commands say, and finishes the recap. */
void block_finish(const Block *block, Recap *recap);

#endif
