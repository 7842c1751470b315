/* The baseline for `hanoi earl`: GMP doing the same three radix conversions.
 * Reads a decimal line and a base-3 line, and prints the second in decimal. */
#include <stdio.h>
#include <gmp.h>

int main(void) {
    mpz_t step, equivalent;
    mpz_inits(step, equivalent, NULL);
    if (!mpz_inp_str(step, stdin, 10) || !mpz_inp_str(equivalent, stdin, 3)) return 1;
    mpz_out_str(stdout, 10, equivalent);
    putchar('\n');
    return 0;
}
