// A fill on a Cortex-M target, with no C library. The emulator supplies a stack and a way to exit.
#define LW_BARE_METAL
#include <likewise.h>

static _Alignas(16) char heap[64 << 20];
static size_t used;

void *lw_host_allocate(size_t size, size_t alignment) {
    size_t start = (used + alignment - 1) & ~(alignment - 1);
    if (start > sizeof heap || size > sizeof heap - start) return NULL;
    used = start + size;
    return heap + start;
}

void lw_host_free(void *memory, size_t size, size_t alignment) {
    (void)memory, (void)size, (void)alignment;
}

static _Noreturn void stop(int status) {
    __asm__ volatile("mov r0, %0; movs r7, #1; svc #0" : : "r"(status));
    __builtin_unreachable();
}

void lw_host_fault(void) { stop(2); }

void start(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Kurt Gödel")};
    lw_text typed[] = {LW_TEXT("LOVELACE")}, expected = LW_TEXT("GÖDEL");
    lw_column input = {.length = 2, .texts = names}, examples = {.length = 1, .texts = typed};
    lw_batch table = {.size = sizeof table, .length = 2, .columns = &input, .column_count = 1};
    lw_session *session = NULL;
    lw_cells *cells = NULL;
    lw_cell cell;
    bool failed = lw_session_new(NULL, &session, NULL) || lw_cells_new(&cells, NULL) ||
                  lw_session_set_examples(session, &table, &examples, NULL) ||
                  lw_session_fill(session, &table, NULL, NULL, cells, NULL, NULL) ||
                  lw_cells_get(cells, 1, &cell, NULL) || cell.text.length != expected.length ||
                  __builtin_memcmp(cell.text.data, expected.data, expected.length) != 0;
    lw_cells_free(cells);
    lw_session_free(session);
    stop(failed);
}
