/* Any JSON that no other reader claims. */
#include "formats/general/general.h"

static Recognition recognise(const Input *input) {
    return (Recognition){.matches = input->documents.count > 0};
}

static void read_general(Reader *reader) {
    const Input *input = reader->input;
    const Json *root = input->documents.count > 1 ? input->all_documents : input_root(input);
    General general = {.reader = reader};
    reader_warn(reader, NULL,
                (Caveat){.kind = CAVEAT_IDENTITY,
                         .code = CAVEAT_CODE_UNRECOGNISED,
                         .label = "Format not recognised",
                         .text = "Identity and units come from keys of the usual names alone, so "
                                 "the tables may say more. Not checked: how the figures were "
                                 "measured, whether failed requests are in them, and whether "
                                 "rates, differences and verdicts follow from them."});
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
