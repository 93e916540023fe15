#include "draw.h"

#include <math.h>

float weight(void) {
    static const float weights[] = {0, 1, -1, 1e38F, NAN, INFINITY};
    return weights[below(COUNT(weights))];
}

const lw_options *options(void) {
    lw_options *all = room(sizeof *all);
    *all = (lw_options){stated(sizeof *all),
                        number() << below(20),
                        1 + 200 * below(256),
                        number(),
                        number(),
                        variant(4),
                        variant(3),
                        variant(5),
                        number(),
                        number(),
                        number(),
                        number(),
                        number(),
                        variant(2),
                        variant(3),
                        weight(),
                        weight(),
                        weight()};
    return all;
}

const lw_conventions *conventions(void) {
    lw_conventions *all = room(sizeof *all);
    *all =
        (lw_conventions){stated(sizeof *all), text(), variant(4), variant(3), variant(3), number()};
    return all;
}

const lw_spreadsheet *spreadsheet(void) {
    lw_spreadsheet *all = room(sizeof *all);
    size_t references = below(3), functions = below(3);
    *all = (lw_spreadsheet){stated(sizeof *all),
                            variant(2),
                            number(),
                            texts(references),
                            references,
                            texts(functions),
                            functions,
                            rarely() ? below(256) : 0,
                            below(2),
                            below(2)};
    return all;
}

const lw_vote_options *vote_options(void) {
    lw_vote_options *all = room(sizeof *all);
    *all = (lw_vote_options){stated(sizeof *all), variant(4), number(), number()};
    return below(2) ? all : NULL;
}

const lw_audit_options *audit_options(void) {
    lw_audit_options *all = room(sizeof *all);
    *all = (lw_audit_options){
        stated(sizeof *all), vote_options(), number(), number(), variant(16), number(),
        variant(3),          number(),       below(2)};
    return all;
}

lw_answer answer(void) { return (lw_answer){variant(4), number(), cell()}; }
