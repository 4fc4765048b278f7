/* Open addressing with linear probing, kept at most three quarters full. */
#include "base/map.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

/* FNV-1a, folded so that the high bits reach a small table. */
uint32_t map_hash(const char *key) {
    uint32_t state = 2166136261U;
    for (; *key != '\0'; key++) {
        state = (state ^ (unsigned char)*key) * 16777619U;
    }
    return state ^ (state >> 16);
}

static MapSlot *slot_for(const Map *map, const char *key, size_t hash) {
    size_t mask = map->capacity - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        MapSlot *slot = &map->slots[index];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0)) {
            return slot;
        }
    }
}

static void grow(Arena *arena, Map *map) {
    Map grown = {.count = map->count};
    grown.capacity = map->capacity == 0 ? FIRST_CAPACITY : map->capacity * 2;
    grown.slots = ARENA_ARRAY(arena, MapSlot, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key) {
            *slot_for(&grown, map->slots[i].key, map->slots[i].hash) = map->slots[i];
        }
    }
    *map = grown;
}

void *map_get(const Map *map, const char *key) {
    return map->count > 0 ? slot_for(map, key, map_hash(key))->value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, void *value) {
    if (map->count >= map->capacity / 4 * 3) {
        grow(arena, map);
    }
    size_t hash = map_hash(key);
    MapSlot *slot = slot_for(map, key, hash);
    if (!slot->key) {
        map->count++;
    }
    *slot = (MapSlot){key, value, hash};
}

Map map_copy(Arena *arena, Map map) {
    map.slots = arena_copy(arena, map.slots, map.capacity, sizeof *map.slots);
    return map;
}

const char *map_claim_name(Arena *arena, Map *map, const char *name) {
    size_t *repeats = map_get(map, name);
    const char *unique = name;
    while (repeats && map_get(map, unique)) {
        ++*repeats;
        unique = text_format(arena, "%s-%zu", name, *repeats + 1);
    }
    map_put(arena, map, unique, ARENA_NEW(arena, size_t));
    return unique;
}
