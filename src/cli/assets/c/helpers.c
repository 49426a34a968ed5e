/* The functions that translated code calls. A file gets only the definitions whose names
   it uses. Parameters are named as in translated code, to share its short names.
   Signed types are taken to be two's complement, and memory to be little-endian. */

typedef unsigned u32;
typedef unsigned long long u64;
typedef int i32;
typedef long long i64;
typedef float f32;
typedef double f64;

/* One array holds the statics, then the heap, and from its end down Rust's stack. Neither of the
   two takes back what the other has had, so that new heap is known to be zero. A function that
   calls nothing may use 128 bytes below the stack pointer. Both are checked with all 64 bits as
   they grow, and so each address in use fits a size_t. */
static unsigned char memory[MEMORY_BYTES];
static u64 heap_end = STATIC_BYTES;
static u64 stack_pointer = MEMORY_BYTES;
static i64 stack_end = MEMORY_BYTES;
FATAL void host_trap(void) { fputs("a panic, or bad input\n", stderr); fail(); exit(1); }
static void CheckRoom(void) {
    if (stack_end < 128 || heap_end > stack_end - 128ULL) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
}
static void host_claim(u64 v0) { if (v0 > heap_end) heap_end = v0; CheckRoom(); }
INLINE u64 GetStack(void) { return stack_pointer; }
INLINE void SetStack(i64 v0) {
    stack_pointer = v0; if (v0 < stack_end) { stack_end = v0; CheckRoom(); }
}

/* Output is flushed before each read, since the other side may be waiting for it. */
static void host_flush(void) { fflush(stdout); }
static u64 host_read(u32 v0, u32 v1) {
    i32 v2; host_flush(); v2 = READ(0, memory + v0, v1); if (v2 < 0) host_trap(); return v2;
}
static void host_write(u32 v0, u32 v1) { if (v1) fwrite(memory + v0, 1, v1, stdout); }
FATAL void host_exit(u32 v0) { exit(v0); }

/* data.rs has the format. */
static void LoadData(const char *const *literals) {
    const char *text;
    u32 group, place, byte, address = 0, count = 0, count_bit = 0, in_count = 0;
    for (; (text = *literals); literals++)
        while (*text) {
            for (group = place = 0; place < 5; place++, text++)
                group = group * 85 + *text - 35 - (*text > 63) - (*text > 92);
            for (place = 0; place < 32; place += 8) {
                byte = group >> place & 255;
                if (in_count) {
                    count |= (byte & 127) << count_bit;
                    count_bit += 7;
                    in_count = byte >> 7;
                    if (in_count) continue;
                    for (; count & 1 && count > 1; count -= 2, address++)
                        memory[address] = memory[address - 8];
                    address += count / 2;
                } else if (byte) {
                    memory[address++] = byte;
                } else {
                    in_count = 1;
                    count = count_bit = 0;
                }
            }
        }
}

/* memcpy keeps these clear of the rules on alignment and aliasing. */
INLINE u32 I32Load(size_t v0, size_t v1) { u32 v2; memcpy(&v2, memory + v0 + v1, 4); return v2; }
INLINE u64 I64Load(size_t v0, size_t v1) { u64 v2; memcpy(&v2, memory + v0 + v1, 8); return v2; }
INLINE f32 F32Load(size_t v0, size_t v1) { f32 v2; memcpy(&v2, memory + v0 + v1, 4); return v2; }
INLINE f64 F64Load(size_t v0, size_t v1) { f64 v2; memcpy(&v2, memory + v0 + v1, 8); return v2; }
INLINE u32 I32Load8U(size_t v0, size_t v1) { return *(memory + v0 + v1); }
INLINE u32 I32Load8S(size_t v0, size_t v1) { return (signed char)I32Load8U(v0, v1); }
INLINE u32 I32Load16U(size_t v0, size_t v1) {
    unsigned short v2; memcpy(&v2, memory + v0 + v1, 2); return v2;
}
INLINE u32 I32Load16S(size_t v0, size_t v1) { return (short)I32Load16U(v0, v1); }
INLINE u64 I64Load8U(size_t v0, size_t v1) { return I32Load8U(v0, v1); }
INLINE u64 I64Load8S(size_t v0, size_t v1) { return (signed char)I32Load8U(v0, v1); }
INLINE u64 I64Load16U(size_t v0, size_t v1) { return I32Load16U(v0, v1); }
INLINE u64 I64Load16S(size_t v0, size_t v1) { return (short)I32Load16U(v0, v1); }
INLINE u64 I64Load32U(size_t v0, size_t v1) { return I32Load(v0, v1); }
INLINE u64 I64Load32S(size_t v0, size_t v1) { return (i32)I32Load(v0, v1); }
INLINE void Store8(size_t v0, size_t v1, u32 v2) { *(memory + v0 + v1) = v2; }
INLINE void Store16(size_t v0, size_t v1, u32 v2) {
    unsigned short v3 = v2; memcpy(memory + v0 + v1, &v3, 2);
}
INLINE void Store32(size_t v0, size_t v1, u32 v2) { memcpy(memory + v0 + v1, &v2, 4); }
INLINE void Store64(size_t v0, size_t v1, u64 v2) { memcpy(memory + v0 + v1, &v2, 8); }
INLINE void F32Store(size_t v0, size_t v1, f32 v2) { memcpy(memory + v0 + v1, &v2, 4); }
INLINE void F64Store(size_t v0, size_t v1, f64 v2) { memcpy(memory + v0 + v1, &v2, 8); }
INLINE void MemoryCopy(size_t v0, size_t v1, size_t v2) {
    if (v2) memmove(memory + v0, memory + v1, v2);
}
INLINE void MemoryFill(size_t v0, u32 v1, size_t v2) { if (v2) memset(memory + v0, v1 & 255, v2); }

/* powers.rs explains this. */
static void PowersOfFive(u32 address, const char *errors) {
    u64 high = I64Load(address, 0), low = I64Load(address, 8), half;
    while (*errors) {
        half = low >> 1 | high << 63;
        low = half + (low >> 3 | high << 61);
        high = (high >> 1) + (high >> 3) + (low < half);
        if (!(high >> 63)) high = high * 2 + (low >> 63), low *= 2;
        low += *errors++ - 77;
        address += 16;
        Store64(address, 0, high);
        Store64(address, 8, low);
    }
}

INLINE u32 I32DivU(u32 v0, u32 v1) { if (!v1) host_trap(); return v0 / v1; }
INLINE u64 I64DivU(u64 v0, u64 v1) { if (!v1) host_trap(); return v0 / v1; }
INLINE u32 I32RemU(u32 v0, u32 v1) { if (!v1) host_trap(); return v0 % v1; }
INLINE u64 I64RemU(u64 v0, u64 v1) { if (!v1) host_trap(); return v0 % v1; }
INLINE u32 I32DivS(u32 v0, u32 v1) {
    if (!v1 || (!~v1 && v0 == 1U << 31)) host_trap(); return (i32)v0 / (i32)v1;
}
INLINE u64 I64DivS(u64 v0, u64 v1) {
    if (!v1 || (!~v1 && v0 == 1ULL << 63)) host_trap(); return (i64)v0 / (i64)v1;
}
INLINE u32 I32RemS(u32 v0, u32 v1) { if (!v1) host_trap(); return ~v1 ? (i32)v0 % (i32)v1 : 0; }
INLINE u64 I64RemS(u64 v0, u64 v1) { if (!v1) host_trap(); return ~v1 ? (i64)v0 % (i64)v1 : 0; }
INLINE u32 I32Rotl(u32 v0, u32 v1) { return v0 << (v1 & 31) | v0 >> (-v1 & 31); }
INLINE u64 I64Rotl(u64 v0, u64 v1) { return v0 << (v1 & 63) | v0 >> (-v1 & 63); }
INLINE u32 I32Rotr(u32 v0, u32 v1) { return I32Rotl(v0, -v1); }
INLINE u64 I64Rotr(u64 v0, u64 v1) { return I64Rotl(v0, -v1); }
INLINE u64 I64Popcnt(u64 v0) {
    v0 -= v0 >> 1 & ~0ULL / 3; v0 = (v0 & ~0ULL / 5) + (v0 >> 2 & ~0ULL / 5); return (v0 + (v0 >> 4) & ~0ULL / 17) * (~0ULL / 255) >> 56;
}
INLINE u32 I32Popcnt(u32 v0) { return I64Popcnt(v0); }
INLINE u64 I64Clz(u64 v0) { return v0 ? leading_zeros(v0) : 64; }
INLINE u32 I32Clz(u32 v0) { return I64Clz(v0) - 32; }
INLINE u64 I64Ctz(u64 v0) { return v0 ? 63 ^ leading_zeros(v0 & -v0) : 64; }
INLINE u32 I32Ctz(u32 v0) { return v0 ? 63 ^ leading_zeros(v0 & -v0) : 32; }
INLINE u32 I32Extend8S(u32 v0) { return (signed char)v0; }
INLINE u32 I32Extend16S(u32 v0) { return (short)v0; }
INLINE u64 I64Extend8S(u64 v0) { return (signed char)v0; }
INLINE u64 I64Extend16S(u64 v0) { return (short)v0; }
INLINE u64 I64Extend32S(u64 v0) { return (i32)v0; }

INLINE u32 I32ReinterpretF32(f32 v0) { u32 v1; memcpy(&v1, &v0, 4); return v1; }
INLINE u64 I64ReinterpretF64(f64 v0) { u64 v1; memcpy(&v1, &v0, 8); return v1; }
INLINE f32 F32ReinterpretI32(u32 v0) { f32 v1; memcpy(&v1, &v0, 4); return v1; }
INLINE f64 F64ReinterpretI64(u64 v0) { f64 v1; memcpy(&v1, &v0, 8); return v1; }
INLINE f64 F64Add(f64 v0, f64 v1) { return float_add(v0, v1); }
INLINE f64 F64Sub(f64 v0, f64 v1) { return float_sub(v0, v1); }
INLINE f64 F64Mul(f64 v0, f64 v1) { return float_mul(v0, v1); }
INLINE f64 F64Div(f64 v0, f64 v1) { return float_div(v0, v1); }
INLINE f64 F64Sqrt(f64 v0) { return float_root(v0); }
INLINE f64 F64Copysign(f64 v0, f64 v1) {
    return F64ReinterpretI64(I64ReinterpretF64(v0) << 1 >> 1 | I64ReinterpretF64(v1) >> 63 << 63);
}
INLINE f64 F64Abs(f64 v0) { return F64Copysign(v0, 0); }
INLINE f64 F64Neg(f64 v0) { return -v0; }
INLINE f64 F64Min(f64 v0, f64 v1) {
    return v0 < v1 ? v0 : v1 < v0 ? v1 : F64ReinterpretI64(I64ReinterpretF64(v0) | I64ReinterpretF64(v1));
}
INLINE f64 F64Max(f64 v0, f64 v1) { return -F64Min(-v0, -v1); }

/* From 2^52 on, every double is whole. Adding that much rounds a smaller one to even. */
INLINE f64 F64Nearest(f64 v0) {
    f64 v1 = 1LL << 52, v2 = F64Abs(v0); return v2 < v1 ? F64Copysign(F64Sub(F64Add(v2, v1), v1), v0) : v0;
}
INLINE f64 F64Floor(f64 v0) { f64 v1 = F64Nearest(v0); return v1 > v0 ? v1 - 1 : v1; }
INLINE f64 F64Ceil(f64 v0) { return -F64Floor(-v0); }
INLINE f64 F64Trunc(f64 v0) { return F64Copysign(F64Floor(F64Abs(v0)), v0); }

/* A double has enough bits that rounding its result once more gives the right float. */
INLINE f64 F64PromoteF32(f32 v0) { return v0; }
INLINE f32 F32DemoteF64(f64 v0) { ROUNDED f32 v1 = (f32)v0; return v1; }
INLINE f32 F32Add(f32 v0, f32 v1) { return F32DemoteF64(F64Add(v0, v1)); }
INLINE f32 F32Sub(f32 v0, f32 v1) { return F32DemoteF64(F64Sub(v0, v1)); }
INLINE f32 F32Mul(f32 v0, f32 v1) { return F32DemoteF64(F64Mul(v0, v1)); }
INLINE f32 F32Div(f32 v0, f32 v1) { return F32DemoteF64(F64Div(v0, v1)); }
INLINE f32 F32Sqrt(f32 v0) { return F32DemoteF64(F64Sqrt(v0)); }
INLINE f32 F32Copysign(f32 v0, f32 v1) {
    return F32ReinterpretI32(I32ReinterpretF32(v0) << 1 >> 1 | I32ReinterpretF32(v1) >> 31 << 31);
}
INLINE f32 F32Abs(f32 v0) { return F32Copysign(v0, 0); }
INLINE f32 F32Neg(f32 v0) { return -v0; }
INLINE f32 F32Min(f32 v0, f32 v1) { return (f32)F64Min(v0, v1); }
INLINE f32 F32Max(f32 v0, f32 v1) { return (f32)F64Max(v0, v1); }
INLINE f32 F32Nearest(f32 v0) { return (f32)F64Nearest(v0); }
INLINE f32 F32Floor(f32 v0) { return (f32)F64Floor(v0); }
INLINE f32 F32Ceil(f32 v0) { return (f32)F64Ceil(v0); }
INLINE f32 F32Trunc(f32 v0) { return (f32)F64Trunc(v0); }

/* The halves of a 64-bit integer convert exactly, so only their sum is rounded. On the way to a
   float, the bits that a double would round away are first folded into one. */
INLINE f64 F64ConvertI32S(u32 v0) { return (i32)v0; }
INLINE f64 F64ConvertI32U(u32 v0) { return (f64)(i64)v0; }
INLINE f64 F64ConvertI64U(u64 v0) {
    return F64Add(F64ConvertI32U(v0 >> 32) * 4294967296., F64ConvertI32U(v0));
}
INLINE f64 F64ConvertI64S(u64 v0) { ROUNDED f64 v1 = (f64)(i64)v0; return v1; }
INLINE f32 F32ConvertI32S(u32 v0) { return F32DemoteF64(F64ConvertI32S(v0)); }
INLINE f32 F32ConvertI32U(u32 v0) { return F32DemoteF64(F64ConvertI32U(v0)); }
INLINE f32 F32ConvertI64U(u64 v0) {
    return F32DemoteF64(F64ConvertI64U(v0 >> 53 ? (v0 | (v0 & 2047) + 2047) >> 11 << 11 : v0));
}
INLINE f32 F32ConvertI64S(u64 v0) { return v0 >> 63 ? -F32ConvertI64U(-v0) : F32ConvertI64U(v0); }

/* C leaves a conversion undefined if the value does not fit. */
INLINE f64 TwoTo63(void) { return (f64)(1LL << 62) * 2; }
INLINE u64 I64TruncSatF64S(f64 v0) {
    return v0 >= TwoTo63() ? ~0ULL >> 1 : v0 > -TwoTo63() ? (u64)(i64)v0 : v0 < 0 ? 1ULL << 63 : 0;
}
INLINE u64 I64TruncSatF64U(f64 v0) {
    return v0 >= TwoTo63() ? I64TruncSatF64S(v0 - TwoTo63()) | 1ULL << 63 : v0 > 0 ? (u64)(i64)v0 : 0;
}
INLINE u32 I32TruncSatF64S(f64 v0) {
    return v0 >= 2147483647 ? ~0U >> 1 : v0 > -2147483648. ? (u32)(i32)v0 : v0 < 0 ? 1U << 31 : 0;
}
INLINE u32 I32TruncSatF64U(f64 v0) { return v0 >= 4294967295. ? ~0U : v0 > 0 ? (u32)(i64)v0 : 0; }
INLINE u64 I64TruncSatF32S(f32 v0) { return I64TruncSatF64S(v0); }
INLINE u64 I64TruncSatF32U(f32 v0) { return I64TruncSatF64U(v0); }
INLINE u32 I32TruncSatF32S(f32 v0) { return I32TruncSatF64S(v0); }
INLINE u32 I32TruncSatF32U(f32 v0) { return I32TruncSatF64U(v0); }
INLINE f64 Within(f64 v0, f64 v1, f64 v2) {
    v0 = F64Trunc(v0); if (!(v0 >= v1 && v0 < v2)) host_trap(); return v0;
}
INLINE u64 I64TruncF64S(f64 v0) { return I64TruncSatF64S(Within(v0, -TwoTo63(), TwoTo63())); }
INLINE u64 I64TruncF64U(f64 v0) { return I64TruncSatF64U(Within(v0, 0, TwoTo63() * 2)); }
INLINE u32 I32TruncF64S(f64 v0) { return I32TruncSatF64S(Within(v0, -2147483648., 2147483648.)); }
INLINE u32 I32TruncF64U(f64 v0) { return I32TruncSatF64U(Within(v0, 0, 4294967296.)); }
INLINE u64 I64TruncF32S(f32 v0) { return I64TruncF64S(v0); }
INLINE u64 I64TruncF32U(f32 v0) { return I64TruncF64U(v0); }
INLINE u32 I32TruncF32S(f32 v0) { return I32TruncF64S(v0); }
INLINE u32 I32TruncF32U(f32 v0) { return I32TruncF64U(v0); }
