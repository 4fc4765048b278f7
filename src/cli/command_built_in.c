/* The commands that show what is built in: formats and templates. */
#define _XOPEN_SOURCE 700

#include "cli/commands.h"
#include "cli/file.h"
#include "cli/help.h"
#include "cli/memory.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/staging.h"

#include <string.h>

enum {
    ID_MARGINS = 4
};

Status command_formats(Arguments *arguments) {
    if (arguments->operand_count > 0) {
        arguments_fail(arguments, "'formats' takes no file");
    }
    const inquest_format *format;
    size_t widest = 0;
    for (size_t i = 0; (format = inquest_format_at(i)); i++) {
        widest = strlen(format->id) > widest ? strlen(format->id) : widest;
    }
    for (size_t i = 0; (format = inquest_format_at(i)); i++) {
        help_print_entry(format->id, format->title, widest + ID_MARGINS);
        help_print_entry("", format->description, widest + ID_MARGINS);
    }
    return STATUS_DONE;
}

static bool write_template(void *folder, const char *name, const void *bytes, size_t size) {
    const char *path = path_join(folder, name);
    struct stat status;
    if (lstat(path, &status) != 0) {
        staging_make_folder(path_parent(path));
        output_write_file(path, bytes, size);
    } else if (!S_ISREG(status.st_mode) || !file_equals(path, bytes, size)) {
        console_fail("%s: it exists and differs from the built-in one; choose another folder",
                     path);
    }
    return true;
}

Status command_templates(Arguments *arguments) {
    if (arguments->operand_count + arguments->output_count != 1) {
        arguments_fail(arguments, "name one folder to write the templates into");
    }
    const char *folder =
        arguments->output_count > 0 ? arguments->outputs[0] : arguments->operands[0].path;
    inquest_templates(write_template, memory_format("%s", folder));
    return STATUS_DONE;
}
