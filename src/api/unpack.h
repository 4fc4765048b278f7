/* An archive in a request stands for the folder inside it. */
#ifndef API_UNPACK_H
#define API_UNPACK_H

#include "base/map.h"
#include "inquest.h"

/* The request with each archive of data replaced by its files, which take its role. An archive
 * stays as it is if a file beside it cites its hash, or if that is a key of `wanted`, which may be
 * NULL. One that cannot be unpacked stays too, with its problem. */
inquest_request api_unpack(Arena *arena, const inquest_request *request, const Map *wanted);

#endif
