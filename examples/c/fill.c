// Fills a column from one example.
#include <likewise.h>
#include <stdio.h>

int main(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Alan Turing"), LW_TEXT("Grace Hopper")};
    lw_text typed[] = {LW_TEXT("Lovelace, A.")};
    lw_column input = {.length = 3, .texts = names};
    lw_column examples = {.length = 1, .texts = typed};
    lw_batch table = {.size = sizeof table, .length = 3, .columns = &input, .column_count = 1};

    lw_session *session = NULL;
    lw_cells *cells = NULL;
    lw_message *error = NULL;
    bool failed = lw_session_new(NULL, &session, &error) || lw_cells_new(&cells, &error) ||
                  lw_session_set_examples(session, &table, &examples, &error) ||
                  lw_session_fill(session, &table, NULL, NULL, cells, NULL, &error);
    if (failed) fprintf(stderr, "%s\n", error->text.data);

    lw_cell cell;
    for (size_t row = 0; lw_cells_get(cells, row, &cell, NULL) == LW_OK; row++)
        printf("%.*s\n", (int)cell.text.length, cell.text.data);

    lw_message_free(error);
    lw_cells_free(cells);
    lw_session_free(session);
    return failed;
}
