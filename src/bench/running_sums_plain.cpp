// The running sums as most C++ contestants write them: iostream, unsynchronised.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long count, sum = 0;
    std::cin >> count;
    for (long long value; count > 0 && std::cin >> value; count--) {
        sum += value;
        std::cout << sum << '\n';
    }
}
