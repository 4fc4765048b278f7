/* The site command. */
#define _XOPEN_SOURCE 700

#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/ledger.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/source_date.h"
#include "cli/staging.h"

#include <string.h>

typedef struct {
    Ledger earlier;
    Ledger current;
} Site;

static bool write_site_file(void *user, const char *name, const void *bytes, size_t size) {
    Site *site = user;
    const char *path = path_join(site->current.folder, name);
    if (!path_stays_inside(name)) {
        console_fail("%s: this is outside the site's folder", path);
    }
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    if (exists && !ledger_owns(&site->earlier, name)) {
        console_fail("%s: %s, so it will not be replaced; move it, or choose another folder", path,
                     ledger_find(&site->earlier, name) ? "it has changed since inquest wrote it"
                                                       : "inquest did not write it");
    }
    staging_make_folder(path_parent(path));
    output_write_file(path, bytes, size);
    ledger_add(&site->current, name, bytes, size);
    return true;
}

static void remove_stale_files(const Site *site) {
    for (size_t i = 0; i < site->earlier.count; i++) {
        const char *name = site->earlier.entries[i].name;
        if (!ledger_find(&site->current, name) && ledger_owns(&site->earlier, name)) {
            staging_remove(path_join(site->earlier.folder, name), site->earlier.folder);
        }
    }
}

static const char *find_source_folder(const Arguments *arguments) {
    if (arguments_count_role(arguments, INQUEST_ROLE_INPUT) != 1 || arguments->output_count != 1) {
        arguments_fail(arguments, "name one folder to read and, with -o, one to write");
    }
    const Operand *operand = arguments->operands;
    while (operand->role != INQUEST_ROLE_INPUT) {
        operand++;
    }
    return operand->path;
}

/* A site that is written among its inputs must not take its own files for more of them. */
static void leave_out_site(Inputs *inputs, const Ledger *ledger) {
    inputs_leave_out(inputs, ledger->folder);
    for (size_t i = 0; i < ledger->count; i++) {
        inputs_leave_out(inputs, path_join(ledger->folder, ledger->entries[i].name));
    }
}

static void make_names_relative(Inputs *inputs, const char *folder) {
    const char *prefix = path_join(folder, "");
    size_t prefix_length = strlen(prefix);
    for (size_t i = 0; i < inputs->count; i++) {
        inquest_file *file = &inputs->files[i];
        if (file->role == INQUEST_ROLE_INPUT && strncmp(file->name, prefix, prefix_length) == 0) {
            file->name += prefix_length;
        }
    }
}

Status command_site(Arguments *arguments) {
    const char *source = find_source_folder(arguments);
    const char *folder = arguments->outputs[0];
    source_date_apply(arguments);
    staging_claim_folder(folder);
    Site site = {.earlier = ledger_read(folder), .current.folder = folder};

    Inputs inputs = {0};
    leave_out_site(&inputs, &site.earlier);
    inputs_read(&inputs, arguments);
    if (!inputs.has_folder) {
        console_fail("%s: expected a folder or an archive, found a file", source);
    }
    make_names_relative(&inputs, source);

    inquest_error error;
    inquest_request request = inputs_request(&inputs, arguments);
    if (inquest_site_build(&request, write_site_file, &site, &error)) {
        console_fail("%s", error.message);
    }
    ledger_write(&site.current);
    remove_stale_files(&site);
    output_commit();
    printf("%s\n", path_join(folder, "index.html"));
    return STATUS_DONE;
}
