/* Linked into a C or C++ submission, so that the moves it has printed survive a crash or a hang. */

#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
#endif

__attribute__((constructor)) static void unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
    /* After `sync_with_stdio(false)`, `cout` has a buffer of its own. */
    static std::ios_base::Init streams;
    std::cout << std::unitbuf;
#endif
}
