// The AXI export's simulated board as a program, which runs the `main` of a shared library on it. So one
// model serves every build of the driver and every workload.

#include <dlfcn.h>

#include "board_model.h"

int main(int argc, char **argv) {
    void *host = argc > 1 ? dlopen(argv[1], RTLD_NOW) : nullptr;
    void *entry = host ? dlsym(host, "main") : nullptr;
    if (entry) return reinterpret_cast<int (*)(int, char **)>(entry)(argc - 1, argv + 1);
    std::fprintf(stderr, "error: %s\n", argc > 1 ? dlerror() : "name a shared library");
    return 2;
}
