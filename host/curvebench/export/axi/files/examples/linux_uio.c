// Signs a digest with a new key, from Linux user space, and sleeps on the interrupt while the engine works.
//
//   linux_uio /dev/uio0 [CURVE] < digest.bin

#define _DEFAULT_SOURCE

#include <stdio.h>
#include <string.h>

#include "images.h"
#include "uio.h"

#define LONGEST_DIGEST 64

static cb_device device;

static int fill_at_random(void *context, uint8_t *bytes, size_t count) {
    (void)context;
    return getentropy(bytes, count);
}

static void print(const char *name, const uint8_t *bytes, size_t count) {
    printf("%s ", name);
    for (size_t i = 0; i < count; i++) printf("%02x", bytes[i]);
    printf("\n");
}

static cb_status sign(const images_curve *curve, const uint8_t *digest, size_t digest_bytes) {
    uint8_t private_key[CB_MAX_SIZE], public_key[2 * CB_MAX_SIZE], signature[2 * CB_MAX_SIZE];
    cb_status status = curve->load(&device);
    const size_t size = cb_size(&device, CB_SIGN);
    if (status == CB_OK) status = cb_generate_key(&device, size, private_key, public_key);
    if (status == CB_OK) status = cb_sign(&device, size, private_key, digest, digest_bytes, signature);
    if (status == CB_OK) {
        print("public", public_key, 2 * size);
        print("signature", signature, 2 * size);
    }
    return status;
}

static const images_curve *find_curve(const char *label) {
    for (size_t i = 0; i < IMAGES_CURVES; i++) {
        if (strcmp(images_curves[i].label, label) == 0) return &images_curves[i];
    }
    return NULL;
}

int main(int argc, char **argv) {
    uint8_t digest[LONGEST_DIGEST + 1];
    const images_curve *curve = argc == 2 ? images_curves : argc == 3 ? find_curve(argv[2]) : NULL;
    size_t digest_bytes = curve ? fread(digest, 1, sizeof digest, stdin) : 0;
    if (digest_bytes == 0 || digest_bytes > LONGEST_DIGEST) {
        fprintf(stderr, "usage: %s /dev/uioN [CURVE] < a digest of 1 to %d bytes\n", argv[0], LONGEST_DIGEST);
        fprintf(stderr, "The curves, of which the first is the default:\n");
        for (size_t i = 0; i < IMAGES_CURVES; i++) fprintf(stderr, "  %s\n", images_curves[i].label);
        return 2;
    }

    cb_axi axi;
    int file;
    if (uio_attach(&axi, &file, argv[1])) {
        perror(argv[1]);
        return 1;
    }

    cb_status status = cb_axi_open(&device, &axi, (cb_random){NULL, fill_at_random});
    if (status == CB_OK) {
        status = sign(curve, digest, digest_bytes);
        cb_close(&device);
    }
    if (status != CB_OK) fprintf(stderr, "%s: %s\n", argv[1], cb_status_name(status));
    return status != CB_OK;
}
