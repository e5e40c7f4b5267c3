#include <stdio.h>

#include "lib.h"

int main(void) {
    const double xs[] = {5e-324, 1e-310, 2e-308, 2.3e-308, 0.3, -744.0, -709.5, 709.7, 1e22, 1e300};
    for (int which = 0; which < 12; which++) {
        for (size_t at = 0; at < sizeof xs / sizeof *xs; at++) {
            printf("%d %.12e\n", which, pp_apply(which, xs[at]));
        }
    }
}
