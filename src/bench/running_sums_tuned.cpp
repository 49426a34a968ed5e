// The running sums with every check left out. It trusts the input to have one separator between
// numbers of at most 15 digits, and the sums to stay below 10^16. Little-endian POSIX only.
#include <cstdint>
#include <cstring>
#include <unistd.h>

namespace {

constexpr long BLOCK = 1 << 16, MARGIN = 32;
constexpr uint64_t EACH_BYTE = 0x0101010101010101;
constexpr uint64_t TENS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};

char in_block[BLOCK + MARGIN], out_block[BLOCK + MARGIN];
uint32_t quads[10000];

uint64_t word_at(const char* at) {
    uint64_t word;
    std::memcpy(&word, at, 8);
    return word;
}

// Moves the rest to the front, fills the block, and returns where the data now ends.
char* refill(const char* rest, char* end) {
    end = static_cast<char*>(std::memmove(in_block, rest, end - rest)) + (end - rest);
    for (long got; (got = read(0, end, in_block + BLOCK - end)) > 0;) end += got;
    *end = '\n';
    return end;
}

// Digits have bit 4 set; spaces and line breaks do not.
int digit_count(uint64_t word) {
    const uint64_t others = ~word & EACH_BYTE * 0x10;
    return others ? __builtin_ctzll(others) / 8 : 8;
}

uint64_t value_of(uint64_t word, int digits) {
    word = (word & EACH_BYTE * 0x0F) << (32 - 4 * digits) << (32 - 4 * digits);
    word = word * 2561 >> 8 & 0x00FF00FF00FF00FF;
    word = word * 6553601 >> 16 & 0x0000FFFF0000FFFF;
    return word * 42949672960001 >> 32;
}

[[gnu::always_inline]] inline int64_t parse(const char*& at) {
    const int64_t minus = *at == '-';
    at += minus;
    const int head = digit_count(word_at(at));
    uint64_t value = value_of(word_at(at), head);
    if (head == 8) {
        const int tail = digit_count(word_at(at + 8));
        value = value * TENS[tail] + value_of(word_at(at + 8), tail);
        at += 9 + tail;
    } else {
        at += head + 1;
    }
    return (value ^ -minus) + minus;
}

template <int DIGITS>
char* put(char* to, uint32_t value) {
    const uint32_t text = quads[value] >> 8 * (4 - DIGITS);
    std::memcpy(to, &text, 4);
    return to + DIGITS;
}

// Neighbouring sums are alike in sign and length, so all these branches are predicted.
inline char* put_head(char* to, uint32_t value) {
    if (value >= 100) return value >= 1000 ? put<4>(to, value) : put<3>(to, value);
    return value >= 10 ? put<2>(to, value) : put<1>(to, value);
}

inline char* put_trimmed(char* to, uint32_t value) {
    return value < 10000 ? put_head(to, value) : put<4>(put_head(to, value / 10000), value % 10000);
}

char* put_line(char* to, int64_t value) {
    if (value < 0) *to++ = '-', value = -value;
    const uint32_t high = uint64_t(value) / 100000000, low = uint64_t(value) % 100000000;
    if (high == 0) {
        to = put_trimmed(to, low);
    } else {
        to = put<4>(put<4>(put_trimmed(to, high), low / 10000), low % 10000);
    }
    *to = '\n';
    return to + 1;
}

char* drain(const char* end) {
    for (const char* at = out_block; at < end;) {
        const long sent = write(1, at, end - at);
        if (sent < 0) _exit(1);
        at += sent;
    }
    return out_block;
}

}  // namespace

int main() {
    for (uint32_t n = 0; n < 10000; n++) {
        quads[n] = 0x30303030 | n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
    }
    const char* from = in_block;
    char *end = refill(from, in_block), *to = out_block;
    int64_t sum = 0;
    for (int64_t count = parse(from); count > 0; count--) {
        if (from > in_block + BLOCK - MARGIN) {
            end = refill(from, end);
            from = in_block;
        }
        sum += parse(from);
        to = put_line(to, sum);
        if (to > out_block + BLOCK) to = drain(to);
    }
    drain(to);
}
