// A language of the host's own, with values that are text.
#include "check.h"

enum { TEXT };

static bool rest(void *context, const lw_value *in, lw_value *out) {
    (void)context;
    if (in[0].text.length == 0) return false;
    out->text = (lw_text){in[0].text.data + 1, in[0].text.length - 1, LW_UTF8};
    return true;
}

static bool star(void *context, const lw_value *in, lw_value *out) {
    (void)in;
    out->text = (lw_text){context, 1, LW_UTF16};
    return true;
}

int main(void) {
    static uint16_t black_star = 0x2605;
    size_t text[] = {TEXT}, number;
    lw_grammar *grammar;
    lw_language *language;
    OK(lw_grammar_new, &grammar);
    FAILS(LW_INVALID, "host-type", lw_grammar_language, grammar, TEXT, &language);
    FAILS(LW_INVALID, "out-of-range", lw_grammar_add_type, grammar, (lw_representation)7);
    OK(lw_grammar_add_type, grammar, LW_REPRESENTATION_TEXT);
    OK(lw_grammar_add_input, grammar, 0, TEXT);
    OK(lw_grammar_add_text, grammar, text_of("-"), TEXT);
    FAILS(LW_INVALID, "host-representation", lw_grammar_add_integer, grammar, 1, TEXT);
    FAILS(LW_INVALID, "null-argument", lw_grammar_add_operator, grammar, text_of("rest"), text, 1,
          TEXT, NULL, NULL, &number);
    OK(lw_grammar_add_operator, grammar, text_of("rest"), text, 1, TEXT, rest, NULL, &number);
    FAILS(LW_INVALID, "host-argument", lw_grammar_add_inverse, grammar, number, 1, rest, NULL);
    OK(lw_grammar_add_operator, grammar, text_of("star"), NULL, 0, TEXT, star, &black_star, NULL);
    OK(lw_grammar_add_concatenation, grammar, text_of("join"), TEXT);
    OK(lw_grammar_language, grammar, TEXT, &language);
    lw_grammar_free(grammar);

    // Cutting a byte from "é" leaves no text, so the operator does not apply there.
    lw_text words[] = {LW_TEXT("plate"), LW_TEXT("brain"), LW_TEXT("stone"), LW_TEXT("étage")};
    lw_text typed[] = {LW_TEXT("late-★"), LW_TEXT("rain-★")};
    lw_batch rows = batch_of(&COLUMN(words));
    lw_session *session;
    lw_cells *cells;
    OK(lw_session_new, language, &session);
    lw_language_free(language);
    OK(lw_session_set_examples, session, &rows, &COLUMN(typed));
    OK(lw_cells_new, &cells);
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    CHECK(cells_are(cells, "late-★|rain-★|tone-★|#|"));
    lw_cells_free(cells);
    lw_session_free(session);
}
