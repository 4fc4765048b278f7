/* The verify command. */
#include "cli/commands.h"
#include "cli/inputs.h"

#include <stdio.h>

Status command_verify(Arguments *arguments) {
    if (arguments->operand_count == 0) {
        arguments_fail(arguments, "the PDF to verify is missing");
    }
    struct stat status;
    if (stat(arguments->operands[0].path, &status) == 0 && S_ISDIR(status.st_mode)) {
        console_fail("%s: expected a PDF, found a folder", arguments->operands[0].path);
    }
    Inputs inputs = {0};
    inputs_read(&inputs, arguments);

    inquest_error error;
    inquest_request request = inputs_request(&inputs, arguments);
    inquest_verification *verification = inquest_verify(&request, &error);
    if (!verification) {
        console_fail("%s", error.message);
    }
    console_clear_progress();
    fputs(inquest_verification_text(verification), stdout);
    bool has_passed = inquest_verification_passed(verification);
    inquest_verification_free(verification);
    return has_passed ? STATUS_DONE : STATUS_FOUND_FAULT;
}
