# The OpenSSL 3 provider, for a makefile at the top of an export. It needs OpenSSL's headers (libssl-dev).
#
#   make provider                      build/curvebench.so, for a board or a link command
#   make test-openssl [LINK=COMMAND]   runs OpenSSL's own programs on it
.PHONY: provider test-openssl

OPENSSL ?= openssl
CFLAGS ?= -O2 -Wall -Wextra

PROVIDER_AXI := $(wildcard driver/axi.c)
PROVIDER_HEADERS := $(wildcard provider/*.h driver/*.h driver/benchmark/*.h)
PROVIDER_OBJECTS := $(patsubst %.c,build/pic/%.o,$(filter-out provider/bus_%,$(wildcard provider/*.c)) \
	$(wildcard driver/cb_*.c) driver/benchmark/command_link.c $(PROVIDER_AXI))
PROVIDER_BUS := $(if $(PROVIDER_AXI),provider/bus_uio.o driver/axi_mmio.o,provider/bus_none.o)
# The module is never unloaded, since it keeps a library context and a handler for fork.
PROVIDER_LINK = $(LDFLAGS) -shared -Wl,-z,nodelete -Wl,-z,defs $^ -pthread -lcrypto -o $@
# Without a link command, the test runs on the AXI export's simulated board.
PROVIDER_TESTED := $(if $(LINK),build,$(if $(PROVIDER_AXI),build/simulated,build))

provider: build/curvebench.so

test-openssl: export CURVEBENCH_LINK_COMMAND = $(LINK)
test-openssl: $(PROVIDER_TESTED)/curvebench.so
	OPENSSL='$(OPENSSL)' sh provider/tools/test-openssl.sh $(PROVIDER_TESTED) $$(cat provider/curves.txt)

build/curvebench.so: $(PROVIDER_OBJECTS) $(addprefix build/pic/,$(PROVIDER_BUS))
	$(CC) $(PROVIDER_LINK)

build/simulated/curvebench.so: $(PROVIDER_OBJECTS) build/pic/provider/bus_simulated.o build/board.o
	@mkdir -p $(@D)
	$(CXX) $(PROVIDER_LINK)

build/pic/%.o: %.c $(PROVIDER_HEADERS)
	@mkdir -p $(@D)
	$(CC) -std=c99 $(CFLAGS) -fPIC -fvisibility=hidden -include provider/config.h \
		-Iprovider -Idriver -Idriver/benchmark -Itest -c $< -o $@
