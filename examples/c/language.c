// Learns a shipping tariff in a small language of its own.
#include <likewise.h>
#include <stdio.h>
#include <string.h>

enum { NUMBER, TRUTH, COUNTRY };

// No price is this large, and keeping below it rules out overflow.
static bool give(int64_t number, lw_value *out) {
    out->integer = number;
    return number > -1000000 && number < 1000000;
}

static bool plus(void *context, const lw_value *in, lw_value *out) {
    (void)context;
    return give(in[0].integer + in[1].integer, out);
}

// Given the sum and the first term, the second.
static bool other_term(void *context, const lw_value *in, lw_value *out) {
    (void)context;
    return give(in[0].integer - in[1].integer, out);
}

static bool times(void *context, const lw_value *in, lw_value *out) {
    (void)context;
    return give(in[0].integer * in[1].integer, out);
}

static bool is_abroad(void *home, const lw_value *in, lw_value *out) {
    lw_text country = in[0].text;
    out->integer =
        country.length != strlen(home) || memcmp(country.data, home, country.length) != 0;
    return true;
}

static lw_text name(const char *word) { return (lw_text){word, strlen(word), LW_UTF8}; }

static bool declare(lw_grammar *grammar, lw_message **error) {
    static char home[] = "NL";
    size_t numbers[] = {NUMBER, NUMBER}, country[] = {COUNTRY}, sum;
    return !(
        lw_grammar_add_type(grammar, LW_REPRESENTATION_INTEGER, error) ||
        lw_grammar_add_type(grammar, LW_REPRESENTATION_INTEGER, error) ||
        lw_grammar_add_type(grammar, LW_REPRESENTATION_TEXT, error) ||
        lw_grammar_add_input(grammar, 0, NUMBER, error) ||
        lw_grammar_add_input(grammar, 1, COUNTRY, error) ||
        lw_grammar_add_integer(grammar, 3, NUMBER, error) ||
        lw_grammar_add_integer(grammar, 10, NUMBER, error) ||
        lw_grammar_add_operator(grammar, name("+"), numbers, 2, NUMBER, plus, NULL, &sum, error) ||
        lw_grammar_set_commutative(grammar, sum, error) ||
        lw_grammar_add_inverse(grammar, sum, 1, other_term, NULL, error) ||
        lw_grammar_add_operator(grammar, name("*"), numbers, 2, NUMBER, times, NULL, NULL, error) ||
        lw_grammar_add_operator(grammar, name("abroad"), country, 1, TRUTH, is_abroad, home, NULL,
                                error) ||
        lw_grammar_add_conditional(grammar, name("if"), TRUTH, NUMBER, error));
}

int main(void) {
    lw_text kilos[] = {LW_TEXT("2"), LW_TEXT("7"),  LW_TEXT("4"), LW_TEXT("5"),
                       LW_TEXT("9"), LW_TEXT("20"), LW_TEXT("6"), LW_TEXT("8")};
    lw_text countries[] = {LW_TEXT("NL"), LW_TEXT("NL"), LW_TEXT("FR"), LW_TEXT("NL"),
                           LW_TEXT("PE"), LW_TEXT("JP"), LW_TEXT("NL"), LW_TEXT("KE")};
    lw_text prices[] = {LW_TEXT("5"), LW_TEXT("10"), LW_TEXT("22"),
                        LW_TEXT("8"), LW_TEXT("37"), LW_TEXT("70")};
    lw_column inputs[] = {{.length = 8, .texts = kilos}, {.length = 8, .texts = countries}};
    lw_column examples = {.length = 6, .texts = prices};
    lw_batch table = {.size = sizeof table, .length = 8, .columns = inputs, .column_count = 2};

    lw_grammar *grammar = NULL;
    lw_language *language = NULL;
    lw_session *session = NULL;
    lw_cells *cells = NULL;
    lw_result *result = NULL;
    lw_program *program = NULL;
    lw_details *details = NULL;
    lw_message *error = NULL;
    bool failed = lw_grammar_new(&grammar, &error) || !declare(grammar, &error) ||
                  lw_grammar_language(grammar, NUMBER, &language, &error) ||
                  lw_session_new(language, &session, &error) || lw_cells_new(&cells, &error) ||
                  lw_session_set_examples(session, &table, &examples, &error) ||
                  lw_session_fill(session, &table, NULL, NULL, cells, &result, &error) ||
                  lw_result_program(result, &program, &error) ||
                  lw_program_details(program, &details, &error);
    fprintf(failed ? stderr : stdout, "%s\n", failed ? error->text.data : details->expression.data);

    lw_cell cell;
    for (size_t row = 6;
         row < sizeof kilos / sizeof *kilos && !lw_cells_get(cells, row, &cell, NULL); row++)
        printf("%s kg to %s: %.*s\n", kilos[row].data, countries[row].data, (int)cell.text.length,
               cell.text.data);

    lw_message_free(error);
    lw_details_free(details);
    lw_program_free(program);
    lw_result_free(result);
    lw_cells_free(cells);
    lw_session_free(session);
    lw_language_free(language);
    lw_grammar_free(grammar);
    return failed;
}
