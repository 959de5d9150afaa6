// Clocks miter.v once for each line "a b c" of standard input, and prints both outputs.
#include <iostream>

#include "Vtop.h"

int main() {
    Vtop top;
    while (std::cin >> top.a >> top.b >> top.c) {
        for (int level : {0, 1}) {
            top.CLK = level;
            top.eval();
        }
        std::cout << top.written << ' ' << top.mapped << '\n';
    }
}
