#define _POSIX_C_SOURCE 200809L

#include "cluster.h"

#include <openssl/rand.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "cb_message.h"
#include "link.h"
#include "settings.h"
#include "software.h"

#define ROUTER_COUNTS 3

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cb_device device;
static int opened, registered;
static const curve *loaded;
static sigset_t pipes, before;

static int draw(void *context, uint8_t *bytes, size_t count) {
    (void)context;
    return RAND_priv_bytes_ex(software_library, bytes, count, 0) != 1;
}

// The link is the parent's, and so is whichever thread held the lock.
static void after_fork(void) {
    pthread_mutex_init(&lock, NULL);
    if (opened) link_disown();
    opened = 0;
    OPENSSL_cleanse(&device, sizeof device);
}

int cluster_start(void) {
    sigemptyset(&pipes);
    sigaddset(&pipes, SIGPIPE);
    return pthread_atfork(NULL, NULL, after_fork) == 0;
}

// A link command that ends must not end the program by SIGPIPE.
static void take(void) {
    pthread_mutex_lock(&lock);
    pthread_sigmask(SIG_BLOCK, &pipes, &before);
}

static void release(cb_status status) {
    if (status == CB_LINK_FAILED) {
        sigtimedwait(&pipes, NULL, &(struct timespec){0, 0});
        if (opened) link_close();
        opened = 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_mutex_unlock(&lock);
}

static cb_status enter(const curve *on) {
    cb_status status = CB_OK;
    take();
    if (!opened) {
        loaded = NULL;
        opened = link_open(&device, (cb_random){NULL, draw});
        if (!opened) return CB_LINK_FAILED;
        // OpenSSL never unloads a provider of which a program has leaked a key, as `openssl speed` does.
        if (!registered) registered = atexit(cluster_close) == 0;
    }
    for (const program *each = programs; on != loaded && each->on && !status; each++) {
        if (each->on == on) status = cb_load(&device, each->bytes, each->count);
    }
    loaded = status ? NULL : on;
    return status;
}

static int leave(cb_status status) {
    release(status);
    if (status != CB_OK && status != CB_BAD_SIGNATURE) COMPLAIN("%s", cb_status_name(status));
    return status == CB_OK;
}

int cluster_generate(const curve *on, uint8_t *private_key, uint8_t *public_key) {
    cb_status status = enter(on);
    if (status || on->type == KEY_EC)
        return leave(status ? status : cb_generate_key(&device, on->size, private_key, public_key));
    if (draw(NULL, private_key, on->size)) return leave(CB_NO_RANDOMNESS);
    private_key[0] &= 0xf8;  // Clamped, as OpenSSL stores its own.
    private_key[31] = (private_key[31] & 0x7f) | 0x40;
    return leave(cb_xdh(&device, on->size, private_key, NULL, public_key));
}

int cluster_exchange(const curve *on, const uint8_t *private_key, const uint8_t *peer, uint8_t *secret) {
    cb_status status = enter(on);
    if (!status)
        status = (on->type == KEY_EC ? cb_ecdh : cb_xdh)(&device, on->size, private_key, peer, secret);
    return leave(status);
}

int cluster_sign(const curve *on, const uint8_t *private_key, const uint8_t *data, size_t bytes,
                 uint8_t *signature) {
    const cb_status status = enter(on);
    return leave(status ? status : cb_sign(&device, on->size, private_key, data, bytes, signature));
}

int cluster_verify(const curve *on, const uint8_t *public_key, const uint8_t *data, size_t bytes,
                   const uint8_t *signature) {
    cb_status status = enter(on);
    if (!status) status = cb_verify(&device, on->size, public_key, data, bytes, signature);
    return leave(status) ? 1 : status == CB_BAD_SIGNATURE ? 0 : -1;
}

static cb_status read_counters(char *text) {
    unsigned long long cycles = 0, jobs = 0;
    uint32_t words;
    int at = sprintf(text, "{\"words\": %llu, \"sent_words\": %llu, \"busy\": [", link_sent + link_received,
                     link_sent);
    cb_begin(&device, CB_KIND_COUNTERS, 0, 0);
    const cb_status status = cb_await(&device, CB_KIND_COUNTERS, &words);
    if (status != CB_OK) return status;
    if (words / 2 != ROUTER_COUNTS + 2 * device.engines) return CB_LINK_FAILED;
    for (uint32_t i = 0; i < words / 2; i++) {
        const unsigned long long low = cb_get(&device), count = low | (unsigned long long)cb_get(&device)
                                                                          << 32;
        if (i == 0) cycles = count;
        if (i < ROUTER_COUNTS) continue;
        if ((i - ROUTER_COUNTS) % 2) {
            jobs += count;
        } else {
            at += sprintf(text + at, i == ROUTER_COUNTS ? "%llu" : ", %llu", count);
        }
    }
    sprintf(text + at, "], \"jobs\": %llu, \"cycles\": %llu}", jobs, cycles);
    const cb_status ended = cb_end(&device);
    link_sent = link_received = 0;
    return ended;
}

int cluster_counters(char text[CLUSTER_COUNTERS_BYTES]) {
    const cb_status status = enter(NULL);
    return leave(status ? status : read_counters(text));
}

void cluster_close(void) {
    char text[CLUSTER_COUNTERS_BYTES];
    take();
    if (opened && settings.counters && read_counters(text) == CB_OK) {
        FILE *file = fopen(settings.counters, "ae");
        if (!file || (fprintf(file, "%s\n", text) < 0) | fclose(file)) perror(settings.counters);
    }
    if (opened) cb_close(&device);
    release(CB_LINK_FAILED);
}
