/* Linked into a C or C++ submission. The moves that it has printed then survive a crash or a
   hang, and a pause between moves takes no time. */

#include <stdio.h>
#include <time.h>
#include <unistd.h>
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

#ifndef _WIN32
/* These come before the C library's, and after any that the student defines. `sleep_for` in C++
   calls `nanosleep`. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) unsigned sleep(unsigned seconds) { return 0; }
__attribute__((weak)) int usleep(useconds_t microseconds) { return 0; }
__attribute__((weak)) int nanosleep(const struct timespec *time, struct timespec *left) { return 0; }
#ifdef __cplusplus
}
#endif
#endif
