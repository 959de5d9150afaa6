# Everything built goes into build/. The C++ compiler is run directly, since Verilator's own makefile
# refuses a folder with a space in its path.
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: test simulate examples benchmark clean

VERILATOR ?= verilator
OPENSSL ?= openssl
CFLAGS ?= -O2 -Wall -Wextra
# -O1 compiles more slowly and simulates faster.
CXXFLAGS ?= -O0

INCLUDES := -Idriver -Idriver/benchmark -Iimages -Itest
HEADERS := $(wildcard driver/*.h driver/benchmark/*.h images/*.h test/*.h examples/*.h)
VERILOG := $(filter-out verilog/timed.v,$(wildcard verilog/*.v)) $(sort $(wildcard verilog/*.sv))
DRIVER := $(patsubst %.c,build/%.o,$(filter-out driver/axi_mmio.c,$(wildcard driver/*.c)) images/images.c)
BENCHMARK := $(patsubst %.c,build/%.o,$(filter-out %/main.c %/command_link.c,$(wildcard driver/benchmark/*.c)))
RUNTIME = $(shell $(VERILATOR) --getenv VERILATOR_ROOT)/include

test: simulate
	@for key in build/signed/*.key; do \
		echo "OpenSSL checks $$key"; \
		$(OPENSSL) pkey -pubin -inform DER -in $$key -pubcheck -noout || exit; \
		grep -q IMAGES_HAVE_SIGN images/images.h || continue; \
		echo "OpenSSL checks $${key%.key}.sig"; \
		$(OPENSSL) dgst -sha256 -keyform DER -verify $$key -signature $${key%.key}.sig test/message.txt || exit; \
	done

simulate: build/test/bench.sim
	@rm -rf build/signed && mkdir build/signed
	$< build/signed

examples: build/examples/bare_metal.sim build/examples/linux_uio
	$<

benchmark: build/benchmark.sim build/benchmark

clean:
	rm -rf build

# Any C file that has a main, run on the simulated board.
build/%.sim: build/%.o $(DRIVER) build/board.o
	$(CXX) $(LDFLAGS) $^ -pthread -o $@

build/examples/linux_uio: build/examples/linux_uio.o $(DRIVER) build/driver/axi_mmio.o
	$(CC) $(LDFLAGS) $^ -o $@

build/benchmark.sim: examples/benchmark.c $(BENCHMARK) $(DRIVER) build/board.o
	$(CC) -std=c99 $(CFLAGS) $(INCLUDES) -DSIMULATED -c $< -o $@.o
	$(CXX) $(LDFLAGS) $@.o $(filter %.o,$^) -pthread -o $@

build/benchmark: build/examples/benchmark.o $(BENCHMARK) $(DRIVER) build/driver/axi_mmio.o
	$(CC) $(LDFLAGS) $^ -o $@

build/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) -std=c99 $(CFLAGS) $(INCLUDES) -c $< -o $@

# As one translation unit, since Verilator's headers are slow to parse.
build/board.o: test/board.cpp $(VERILOG) $(HEADERS)
	@rm -rf build/model && mkdir -p build/model
	$(VERILATOR) --cc --no-timing -Wno-fatal --prefix Vtop --top-module curvebench_axi --Mdir build/model $(VERILOG)
	@printf '#include "%s"\n' verilated.cpp verilated_threads.cpp build/model/*.cpp $< >build/board.cpp
	$(CXX) -std=gnu++17 -w -fPIC $(CXXFLAGS) -DVL_TIME_CONTEXT -I. $(INCLUDES) -Ibuild/model \
		-I"$(RUNTIME)" -I"$(RUNTIME)/vltstd" -c build/board.cpp -o $@

include provider/provider.mk
