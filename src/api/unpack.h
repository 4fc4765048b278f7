/* An archive in a request stands for the folder inside it. */
#ifndef API_UNPACK_H
#define API_UNPACK_H

#include "base/map.h"
#include "inquest.h"

/* The request with each archive of data replaced by its files, which take its role. An archive
 * stays as it is if a file beside it cites its hash, or if that is a key of `wanted`, which may be
 * NULL. One that is damaged stays too, with its problem. So does one past a limit, under the
 * option "skip-unreadable" or with `may_skip`; otherwise that fails. */
inquest_request api_unpack(Arena *arena, const inquest_request *request, const Map *wanted,
                           bool may_skip);

#endif
