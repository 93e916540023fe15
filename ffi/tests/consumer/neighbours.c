// Uses Likewise and another Rust static library in one program.
#include "../c/check.h"

bool neighbour_catches_a_panic(void);

int main(void) {
    lw_program_free(program_of(surname_session()));
    CHECK(neighbour_catches_a_panic());
    lw_program_free(program_of(surname_session()));
}
