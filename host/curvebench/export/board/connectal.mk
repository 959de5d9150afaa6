# Builds the C driver and its benchmark. For the Zynq: make -f driver.mk CC=arm-linux-gnueabihf-gcc
# Both are built anew each time, since the compiler may have changed. The name Makefile is left to Connectal.
CFLAGS ?= -O2
SOURCES := $(filter-out %/main.c,$(wildcard driver/*.c driver/benchmark/*.c))
OBJECTS := $(SOURCES:.c=.o)
COMPILE = $(CC) -std=c99 -Wall -Wextra -Idriver $(CFLAGS)

.PHONY: benchmark libcurvebench.a $(OBJECTS)

benchmark: libcurvebench.a
	$(COMPILE) -o $@ driver/benchmark/main.c $< $(LDFLAGS)

libcurvebench.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^
	rm $^

$(OBJECTS): %.o: %.c
	$(COMPILE) -c -o $@ $<

include provider/provider.mk
