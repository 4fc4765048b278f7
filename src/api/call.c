/* The frame round each call into the library: a context, an arena, and the error coming out. */
#include "api/handle.h"

typedef struct Call {
    Context context;
    Arena *arena;
    void (*work)(Arena *scratch, void *data);
    void *data;
} Call;

Context context_for_request(const inquest_request *request) {
    return (Context){.resize = request->resize,
                     .progress = request->progress,
                     .overlap = request->overlap,
                     .user = request->user};
}

static void run(void *data) {
    Call *call = data;
    call->arena = arena_new(&call->context);
    call->work(call->arena, call->data);
}

inquest_status api_run(Context context, void (*work)(Arena *scratch, void *data), void *data,
                       inquest_error *error) {
    Call call = {.context = context, .work = work, .data = data};
    call.context.escape = NULL;
    if (context_try(&call.context, run, &call)) {
        call.context.error = (inquest_error){0};
    }
    arena_release(call.arena);
    if (error) {
        *error = call.context.error;
    }
    return call.context.error.status;
}
