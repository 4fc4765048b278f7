/* A hash table from strings to pointers. All zero is empty. It has no order to iterate in. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

typedef struct MapEntry {
    const char *key;
    void *value;
} MapEntry;

/* Only slots are read at random, so they are small: more of a large map stays in the cache. */
typedef struct MapSlot {
    uint32_t hash;
    uint32_t number; /* of its entry, from 1; 0 in a free slot */
} MapSlot;

typedef struct Map {
    MapEntry *entries; /* with room for three quarters of the slots */
    MapSlot *slots;
    size_t count;
    size_t slot_count;
} Map;

/* NULL when absent. */
void *map_get(const Map *map, const char *key);

/* Adds or replaces. The key is borrowed. A map must always grow in the same arena. */
void map_put(Arena *arena, Map *map, const char *key, void *value);

/* Keys and values stay shared. */
Map map_copy(Arena *arena, Map map);

/* `name` if the map lacks it, else the first free of "name-2", "name-3" and so on. The result is
 * entered in the map, whose values this function keeps for itself. */
const char *map_claim_name(Arena *arena, Map *map, const char *name);

uint32_t map_hash(const char *key);

#endif
