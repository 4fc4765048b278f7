/* Open addressing with linear probing, kept at most three quarters full. */
#include "base/map.h"

#include "base/text.h"

#include <stdint.h>

enum {
    FIRST_SLOT_COUNT = 4
};

/* FNV-1a, folded so that the high bits reach a small table. */
uint32_t map_hash(const char *key) {
    uint32_t state = 2166136261U;
    for (; *key != '\0'; key++) {
        state = (state ^ (unsigned char)*key) * 16777619U;
    }
    return state ^ (state >> 16);
}

static size_t room_in(size_t slot_count) {
    return slot_count / 4 * 3;
}

/* The key's slot, or the free one that it would take. A NULL key matches none. */
static MapSlot *slot_for(const Map *map, const char *key, uint32_t hash) {
    size_t mask = map->slot_count - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        MapSlot *slot = &map->slots[index];
        if (slot->number == 0 ||
            (slot->hash == hash && text_equal(map->entries[slot->number - 1].key, key))) {
            return slot;
        }
    }
}

static void grow(Arena *arena, Map *map) {
    Map grown = {.count = map->count};
    grown.slot_count = map->slot_count == 0 ? FIRST_SLOT_COUNT : map->slot_count * 2;
    if (room_in(grown.slot_count) > UINT32_MAX / 2) {
        context_fail(arena_context(arena), INQUEST_ERROR_MEMORY, "out of memory");
    }
    grown.slots = ARENA_ARRAY(arena, MapSlot, grown.slot_count);
    grown.entries = arena_grow(arena, map->entries, room_in(map->slot_count),
                               room_in(grown.slot_count), sizeof(MapEntry));
    for (size_t i = 0; i < map->slot_count; i++) {
        if (map->slots[i].number > 0) {
            *slot_for(&grown, NULL, map->slots[i].hash) = map->slots[i];
        }
    }
    *map = grown;
}

void *map_get(const Map *map, const char *key) {
    size_t number = map->count > 0 ? slot_for(map, key, map_hash(key))->number : 0;
    return number > 0 ? map->entries[number - 1].value : NULL;
}

void map_put(Arena *arena, Map *map, const char *key, void *value) {
    if (map->count == room_in(map->slot_count)) {
        grow(arena, map);
    }
    uint32_t hash = map_hash(key);
    MapSlot *slot = slot_for(map, key, hash);
    if (slot->number == 0) {
        map->count++;
        *slot = (MapSlot){hash, (uint32_t)map->count};
    }
    map->entries[slot->number - 1] = (MapEntry){key, value};
}

Map map_copy(Arena *arena, Map map) {
    map.entries = arena_copy(arena, map.entries, room_in(map.slot_count), sizeof *map.entries);
    map.slots = arena_copy(arena, map.slots, map.slot_count, sizeof *map.slots);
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
