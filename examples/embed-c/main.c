/* Calls a POST library from C:
 *
 *     postc build loan.py --staticlib --emit-header
 *     cc main.c libloan.a -lm -pthread -o quote
 */
#include "libloan.h"

#include <stdio.h>

int main(void) {
    const char *offer = pp_offer("Zoë", 250000, 0.045, 360);
    if (offer == NULL) {
        return 1;
    }
    puts(offer);
    postc_loan_free((void *)offer);

    pp_payment(1000, 0.045, 0);
    if (postc_loan_error_type() != NULL) {
        printf("%s: %s\n", postc_loan_error_type(), postc_loan_error_message());
    }
    return 0;
}
