// What the cluster can do. `curvebench export` writes programs.c for its design and curves.

#ifndef PROVIDER_PROGRAMS_H
#define PROVIDER_PROGRAMS_H

#include <stddef.h>
#include <stdint.h>

typedef enum { KEY_EC, KEY_X25519, KEY_ED25519, KEY_TYPES } key_type;

enum { CAN_GENERATE = 1, CAN_EXCHANGE = 2, CAN_SIGN = 4, CAN_VERIFY = 8 };

// An EC curve here has a cofactor of 1.
typedef struct {
    const char *name, *oid;
    key_type type;
    size_t size, coordinate_bytes;  // The driver's numbers are wider than a coordinate where n is.
    unsigned can;
} curve;

typedef struct {
    const uint8_t *bytes;
    size_t count;
} program;

// Each list ends in an entry of zeros.
extern const curve curves[];
extern const program programs[];

#endif
