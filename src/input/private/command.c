/* A command line gives its known programs and flags. All else between them is withheld. */
#include "base/text.h"
#include "input/private/kinds.h"
#include "input/private/masks.h"
#include "input/private/shapes.h"

#include <string.h>

enum {
    LONGEST_ARGUMENT = 200
};

#define PROGRAMS                                                                                   \
    "python python3 uv run docker curl vllm bench serve sweep throughput latency aiperf "          \
    "genai-perf profile analyze guidellm benchmark inference-perf llama-bench llama-server "       \
    "llama-batched-bench trtllm-bench trtllm-serve evalscope perf genai-bench sglang "             \
    "benchmark_serving.py token_benchmark_ray.py"
#define SHORT_FLAGS "-m -n -b -ub -fa -ngl -tp -pp -dp -ep"
#define SWITCHES                                                                                   \
    "--enforce-eager --trust-remote-code --ignore-eos --streaming --save-result --save-detailed"

typedef struct Command {
    Masking masking;
    const char *unknown; /* where the arguments that are not known begin; NULL for none */
    const char *unknown_end;
    Telling telling;
} Command;

static size_t argument_size(const char *start) {
    const char *at = start;
    for (char quote = '\0'; *at != '\0' && (quote || !ascii_is_space(*at)); at++) {
        if (stand_in_size(at)) {
            at += stand_in_size(at) - 1;
        } else if (*at == '\\' && at[1] != '\0') {
            at++;
        } else if (*at == quote) {
            quote = '\0';
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
        }
    }
    return (size_t)(at - start);
}

static bool is_flag(const char *argument) {
    return argument[0] == '-' && !ascii_is_digit(argument[1]);
}

static bool is_word(Masker *masker, const char *text) {
    return shape_is_label(text, 1, LONGEST_ARGUMENT) && !shape_is_suspect(text) &&
           !strpbrk(text, "\"{") && mask_credentials(masker, text, LINKS_TO_HOSTS) == text;
}

static bool is_switch(const char *flag) {
    return text_is_one_of(flag, SWITCHES) || text_starts_with(flag, "--enable-") ||
           text_starts_with(flag, "--disable-") || text_starts_with(flag, "--no-");
}

/* What may follow an argument. TEXT_UNKNOWN if nothing is known to. */
static TextKind kind_after(const char *argument) {
    if (!argument || strchr(argument, '=') || is_switch(argument)) {
        return TEXT_UNKNOWN;
    }
    if (text_is_one_of(argument, "serve trtllm-serve " SHORT_FLAGS)) {
        return TEXT_SETTING;
    }
    if (text_is_one_of(argument, "--data --extra-inputs")) {
        return TEXT_CONTENT;
    }
    TextKind kind = text_starts_with(argument, "--") ? kind_of_name(argument) : TEXT_UNKNOWN;
    bool is_known = kind == TEXT_IDENTITY || kind == TEXT_SETTING || kind == TEXT_REFERENCE;
    return is_known || kind == TEXT_ADDRESS ? kind : TEXT_UNKNOWN;
}

static const char *unquoted(Arena *arena, const char *text) {
    size_t size = strlen(text);
    bool is_quoted = size >= 2 && strchr("\"'", *text) && text[size - 1] == *text;
    return is_quoted ? text_copy_size(arena, text + 1, size - 2) : text;
}

/* How a flag's value or a lone argument is shown; NULL if it is not. */
static const char *shown_value(Masker *masker, const char *written, TextKind kind) {
    const char *value = unquoted(masker->arena, written);
    if (text_is_blank(value) || stand_in_size(value) == strlen(value)) {
        return written;
    }
    if (kind == TEXT_CONTENT) {
        return shape_is_parameters(value) ? written : NULL;
    }
    if (shape_is_api_path(value)) {
        return written;
    }
    if (kind == TEXT_ADDRESS || text_starts_with(value, "http://") ||
        text_starts_with(value, "https://")) {
        const char *host = mask_address(masker, value, strlen(value));
        return host ? host : written;
    }
    bool is_known = kind != TEXT_UNKNOWN && !shape_has_long_hex(value) && is_word(masker, value);
    return is_known || text_is_one_of(value, PROGRAMS " \\") ? written : NULL;
}

static const char *shown_flag(Masker *masker, const char *argument) {
    size_t size = strcspn(argument, "=");
    const char *flag = text_copy_size(masker->arena, argument, size);
    TextKind kind = kind_after(flag);
    if ((kind == TEXT_UNKNOWN && !is_switch(flag)) || !is_word(masker, flag)) {
        return NULL;
    }
    if (argument[size] == '\0') {
        return argument;
    }
    const char *value = shown_value(masker, argument + size + 1, kind);
    return value ? text_format(masker->arena, "%s=%s", flag, value) : NULL;
}

static void withhold_unknown(Command *command) {
    if (command->unknown) {
        masking_withhold(&command->masking, command->unknown,
                         (size_t)(command->unknown_end - command->unknown), command->telling);
    }
    command->unknown = NULL;
}

/* NULL if the argument is not shown. */
static const char *shown_argument(Masker *masker, const char *argument, const char *before) {
    if (is_flag(argument)) {
        return shown_flag(masker, argument);
    }
    TextKind kind = kind_after(before);
    /* The value of "--prompt" may be any word or address. */
    bool is_private = before && is_flag(before) && kind == TEXT_UNKNOWN &&
                      kind_is_withheld(kind_of_name(before)) && !strchr(before, '=') &&
                      !is_switch(before);
    return is_private && !stand_in_size(argument) ? NULL : shown_value(masker, argument, kind);
}

const char *mask_command(Masker *masker, const char *text, const char *before) {
    bool is_one_value = before && is_flag(before) && !is_flag(text) && !text_equal(before, "-c");
    Command command = {.masking = masking_begin(masker, text)};
    /* In a list, the flag that marks a password is another text. */
    command.telling =
        is_one_value && (name_is_secret(before) || text_is_one_of(before, "-u -p --user"))
            ? WITHOUT_DIGEST
            : WITH_DIGEST;
    for (const char *at = text + strspn(text, " \t\r\n"); *at != '\0';
         at += strspn(at, " \t\r\n")) {
        size_t size = is_one_value || ascii_is_space(*at) ? strlen(at) : argument_size(at);
        const char *argument = text_copy_size(masker->arena, at, size);
        const char *shown =
            stand_in_size(argument) == size ? argument : shown_argument(masker, argument, before);
        if (!shown) {
            command.unknown = command.unknown ? command.unknown : at;
            command.unknown_end = at + size;
        } else {
            withhold_unknown(&command);
        }
        if (shown && !text_equal(shown, argument)) {
            masking_replace(&command.masking, at, size, shown);
        }
        /* What follows a withheld argument is judged alone, as it will be in the cleaned copy. */
        before = shown ? argument : "--prompt";
        at += size;
    }
    withhold_unknown(&command);
    return masking_end(&command.masking);
}
