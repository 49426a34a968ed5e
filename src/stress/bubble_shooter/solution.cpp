// Bubble Shooter in plain C++, for timing a stress run in which one program is not Rust.

#include <iostream>
#include <string>
#include <vector>

using Field = std::vector<std::string>;

const char EMPTY = 'E';
const char ANY_COLOUR = '?';

// Empties the connected bubbles of this colour, and counts them.
int take(Field& field, int row, int column, char colour) {
    if (row < 0 || row >= int(field.size()) || column < 0 || column >= int(field[row].size())) {
        return 0;
    }
    char& place = field[row][column];
    if (place == EMPTY || (colour != ANY_COLOUR && place != colour)) {
        return 0;
    }
    place = EMPTY;
    int count = 1, slant = row % 2 == 0 ? -1 : 1;
    for (int step : {-1, 1}) {
        count += take(field, row, column + step, colour);
        count += take(field, row + step, column, colour);
        count += take(field, row + step, column + slant, colour);
    }
    return count;
}

int main() {
    int height, width, row, column;
    while (std::cin >> height >> width >> row >> column) {
        Field field(height);
        int gone = 0;
        for (std::string& line : field) {
            std::cin >> line;
            for (char place : line) {
                gone += place != EMPTY;
            }
        }
        Field after = field;
        if (take(after, row - 1, column - 1, field[row - 1][column - 1]) < 3) {
            after = field;
        }
        for (int top = 0; top < width; top++) {
            gone -= take(after, 0, top, ANY_COLOUR);
        }
        std::cout << gone << '\n';
    }
}
