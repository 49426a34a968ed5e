// Bubble Shooter as a careful C++ contestant writes it: fixed arrays, a breadth-first search, and
// input read in blocks. It does not check its input.
#include <cstdio>
#include <cstring>

namespace {

// A border of empty places saves the bounds checks.
constexpr int STRIDE = 128;
constexpr char EMPTY = 'E';
char field[102 * STRIDE];
int queue[100 * 100];

int next_byte() {
    static char block[1 << 16];
    static size_t at, size;
    if (at == size) {
        at = 0;
        size = std::fread(block, 1, sizeof block, stdin);
    }
    return at < size ? block[at++] : EOF;
}

int next_visible() {
    int byte = next_byte();
    while (byte != EOF && byte <= ' ') byte = next_byte();
    return byte;
}

// Zero at the end of the input.
int next_number() {
    int value = 0;
    for (int byte = next_visible(); byte >= '0'; byte = next_byte()) value = value * 10 + byte - '0';
    return value;
}

// Empties all that the first `size` places of the queue reach, and returns the queue's new size.
template <class Wanted>
int remove_reached(int size, Wanted is_wanted) {
    for (int next = 0; next < size; next++) {
        const int place = queue[next], slant = place / STRIDE % 2 ? -1 : 1;
        const int steps[] = {-1, 1, -STRIDE, STRIDE, slant - STRIDE, slant + STRIDE};
        for (const int step : steps) {
            if (is_wanted(field[place + step])) {
                field[place + step] = EMPTY;
                queue[size++] = place + step;
            }
        }
    }
    return size;
}

}  // namespace

int main() {
    for (int height; (height = next_number()) > 0;) {
        const int width = next_number(), row = next_number(), column = next_number();
        for (int r = 0; r <= height + 1; r++) std::memset(field + r * STRIDE, EMPTY, width + 2);
        int bubbles = 0;
        for (int r = 1; r <= height; r++) {
            for (int c = 1; c < width + r % 2; c++) {
                field[r * STRIDE + c] = next_visible();
                bubbles += field[r * STRIDE + c] != EMPTY;
            }
        }

        queue[0] = row * STRIDE + column;
        const char colour = field[queue[0]];
        field[queue[0]] = EMPTY;
        const int group = remove_reached(1, [=](char place) { return place == colour; });
        for (int i = 0; group < 3 && i < group; i++) field[queue[i]] = colour;

        int top = 0;
        for (int place = STRIDE + 1; place <= STRIDE + width; place++) {
            if (field[place] != EMPTY) queue[top++] = place;
            field[place] = EMPTY;
        }
        std::printf("%d\n", bubbles - remove_reached(top, [](char place) { return place != EMPTY; }));
    }
}
