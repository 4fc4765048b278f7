/*
 * Uses the library: audits one benchmark file and prints its HTML report.
 *
 *     cc examples/library.c -Iinclude build/libinquest.a -lm -o library
 *     ./library FILE > report.html
 */
#include <inquest.h>

#include <stdio.h>
#include <stdlib.h>

/* Returns NULL on failure. The caller frees the bytes. */
static void *read_file(const char *path, size_t *size) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return NULL;
    }
    long length = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    void *bytes = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (bytes) {
        rewind(stream);
        *size = fread(bytes, 1, (size_t)length, stream);
    }
    fclose(stream);
    return bytes;
}

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

static bool print_report(const inquest_file *file) {
    inquest_option title = {"title", "A report made with the library"};
    inquest_request request = {
        .files = file, .file_count = 1, .options = &title, .option_count = 1};
    inquest_error error;

    inquest_report *report = inquest_report_load(&request, &error);
    bool is_done = report && inquest_report_render(report, "html", write_to_stream, stdout,
                                                   &error) == INQUEST_OK;
    if (is_done) {
        fprintf(stderr, "%zu contradicted\n", inquest_report_outcome(report).contradicted);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    inquest_report_free(report);
    return is_done;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: library FILE\n", stderr);
        return EXIT_FAILURE;
    }
    size_t size = 0;
    void *bytes = read_file(argv[1], &size);
    if (!bytes) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    bool is_done = print_report(&(inquest_file){.name = argv[1], .bytes = bytes, .size = size});
    free(bytes);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
