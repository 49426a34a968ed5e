/* All that depends on the compiler or the system. It heads each file, without these comments.
   It names only C's own things, or ours in full: the rest of the file has names of one or two
   letters. MEMORY_BYTES, STATIC_BYTES and STACK_BYTES are replaced by numbers. */

/* Some judges do not optimise. */
#if defined __GNUC__ && !defined __clang__ && !defined __OPTIMIZE__
#pragma GCC optimize("O2")
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
/* A macro of ours may hold a part of a call, so these must be functions. */
#undef memcpy
#undef memmove
#undef memset
#undef fwrite
#ifdef __GNUC__
#define INLINE static __inline__ __attribute__((always_inline))
#define FATAL static __attribute__((noreturn, noinline))
#define leading_zeros __builtin_clzll
#else
#define INLINE static __forceinline
#define FATAL static __declspec(noreturn)
static int leading_zeros(unsigned long long x) {
    int n = 0, s;
    for (s = 32; s; s /= 2)
        if (!(x >> (64 - s))) n += s, x <<= s;
    return n;
}
#endif
static void start(void), fail(void);

/* `start` gets a stack of its own. Only the part that it touches counts as memory. */
#ifdef _WIN32
#include <io.h>
#define READ _read
#ifdef __cplusplus
extern "C" {
#endif
void *__stdcall ConvertThreadToFiber(void *);
void *__stdcall CreateFiberEx(size_t, size_t, unsigned long, void(__stdcall *)(void *), void *);
void __stdcall SwitchToFiber(void *);
#ifdef __cplusplus
}
#endif
static void __stdcall fiber(void *p) { start(); }
int main() {
    size_t n = STACK_BYTES;
    void *f;
/* A judge on Windows expects the line ends of any other C program. Elsewhere the bytes are the
   Rust program's. 32768 is _O_BINARY. */
#ifndef ONLINE_JUDGE
    _setmode(0, 32768);
    _setmode(1, 32768);
#endif
    if (ConvertThreadToFiber(0))
        for (; n >> 20; n /= 2)
            if ((f = CreateFiberEx(0, n, 0, fiber, 0))) SwitchToFiber(f);
    start();
}
#else
#include <unistd.h>
#define READ read
#ifdef __GLIBC__
#include <ucontext.h>
int main() {
    static ucontext_t c;
    size_t n = STACK_BYTES;
    if (!getcontext(&c))
        for (; n >> 23; n /= 2)
            if ((c.uc_stack.ss_sp = malloc(n))) {
                c.uc_stack.ss_size = n;
                makecontext(&c, start, 0);
                setcontext(&c);
            }
    start();
}
#else
#include <pthread.h>
static void *thread(void *p) { start(); return p; }
int main() {
    pthread_t t;
    pthread_attr_t a;
    pthread_attr_init(&a);
    pthread_attr_setstacksize(&a, STACK_BYTES);
    if (!pthread_create(&t, &a, thread, 0)) pthread_join(t, 0);
    start();
}
#endif
#endif
