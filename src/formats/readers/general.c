/* Any JSON that no other reader claims. */
#include "formats/general/general.h"
#include "caveats/general.h"

static Recognition recognise(const Input *input) {
    return (Recognition){.matches = input_document_count(input) > 0};
}

static void read_general(Reader *reader) {
    const Input *input = reader->input;
    const Json *root = input_document_count(input) > 1 ? input->all_documents : input_root(input);
    General general = {.reader = reader};
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_UNRECOGNISED_FORMAT});
    general_read_headline(&general, root);
    general_read_contents(&general, root);
    general_check(&general, root);
}

const Format FORMAT_GENERAL = {
    .about = {"general", "JSON of no known format",
              "Any other JSON: its tables, distributions and caveats, with the checks that need "
              "no knowledge of the format"},
    .recognise = recognise,
    .read = read_general,
};
