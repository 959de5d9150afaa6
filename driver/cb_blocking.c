// The calls that block: each is one job.

#include "curvebench.h"

cb_status cb_generate_key(cb_device *device, size_t size, uint8_t *private_key, uint8_t *public_key) {
    cb_job job;
    cb_job_generate_key(&job, NULL, size, private_key, public_key);
    return cb_run(device, &job);
}

cb_status cb_public_key(cb_device *device, size_t size, const uint8_t *private_key, uint8_t *public_key) {
    cb_job job;
    cb_job_public_key(&job, NULL, size, private_key, public_key);
    return cb_run(device, &job);
}

cb_status cb_ecdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *peer, uint8_t *secret) {
    cb_job job;
    cb_job_ecdh(&job, NULL, size, k, peer, secret);
    return cb_run(device, &job);
}

cb_status cb_sign_with_nonce(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *nonce,
                             const uint8_t *digest, size_t digest_bytes, uint8_t *signature) {
    cb_job job;
    cb_job_sign(&job, NULL, size, private_key, nonce, digest, digest_bytes, signature);
    return cb_run(device, &job);
}

cb_status cb_verify(cb_device *device, size_t size, const uint8_t *public_key, const uint8_t *digest,
                    size_t digest_bytes, const uint8_t *signature) {
    cb_job job;
    cb_job_verify(&job, NULL, size, public_key, digest, digest_bytes, signature);
    return cb_run(device, &job);
}

cb_status cb_validate(cb_device *device, size_t size, const uint8_t *point) {
    cb_job job;
    cb_job_validate(&job, NULL, size, point);
    return cb_run(device, &job);
}

cb_status cb_multiply(cb_device *device, size_t size, const uint8_t *k, const uint8_t *point,
                      uint8_t *product) {
    cb_job job;
    cb_job_multiply(&job, NULL, size, k, point, product);
    return cb_run(device, &job);
}

cb_status cb_xdh(cb_device *device, size_t size, const uint8_t *k, const uint8_t *u, uint8_t *secret) {
    cb_job job;
    cb_job_xdh(&job, size, k, u, secret);
    return cb_run(device, &job);
}

cb_status cb_sign(cb_device *device, size_t size, const uint8_t *private_key, const uint8_t *digest,
                  size_t digest_bytes, uint8_t *signature) {
    return cb_sign_with_nonce(device, size, private_key, NULL, digest, digest_bytes, signature);
}

cb_status cb_x25519(cb_device *device, const uint8_t k[32], const uint8_t u[32], uint8_t secret[32]) {
    return cb_xdh(device, 32, k, u, secret);
}
