/* What floats need of the compiler. It follows platform.c in a file that has any.

   The x87 unit of 32-bit x86 keeps more bits than a double has, so it would round twice: GCC gets
   SSE2 instructions instead. A store to a ROUNDED variable drops such extra bits, and keeps a
   compiler from fusing a product with a sum. The square root needs no -lm on x86. */
#if defined __x86_64__ && !defined __FMA__
#define ROUNDED
#else
#define ROUNDED volatile
#endif
#if defined __GNUC__ && (defined __i386__ || defined __x86_64__)
#ifdef __SSE__
#define XMM : "xmm0"
#else
#define XMM
#endif
#define SSE(i) __asm__("movsd %0,%%xmm0;" #i "sd %1,%%xmm0;movsd %%xmm0,%0" : "+m"(a) : "m"(b) XMM)
#define ROOT SSE(sqrt)
#else
#include <math.h>
#define ROOT a = sqrt(b)
#endif
#if defined __GNUC__ && defined __i386__
#define FLOAT(i, o) INLINE double float_##i(double a, double b) { SSE(i); return a; }
#else
#define FLOAT(i, o) INLINE double float_##i(double a, double b) { ROUNDED double r = a o b; return r; }
#endif
FLOAT(add, +) FLOAT(sub, -) FLOAT(mul, *) FLOAT(div, /)
INLINE double float_root(double b) { double a = b; ROOT; return a; }
