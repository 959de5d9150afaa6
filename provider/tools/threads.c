// Runs jobs through OpenSSL's ordinary calls on several threads, under whatever openssl.cnf chooses.
// `curvebench bench-host --host openssl` times it, and the provider's tests compare its answers.
//
// Its input is groups of jobs. A group is a line `THREADS JOBS`, and then a line for each job:
//
//   keygen|exchange|sign|verify CURVE PRIVATE PUBLIC DATA SIGNATURE
//
// CURVE is X25519, ED25519 or an EC group's name. The rest is hex, or - for nothing: an EC point as in SEC 1,
// and for ECDSA a digest and a signature in DER. Each group's answer is a line of JSON. Loading the keys is
// not timed.

#define _POSIX_C_SOURCE 200809L

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MOST_THREADS 1024
#define LONGEST_RESULT 200

typedef struct {
    unsigned char *at;
    long count;
} bytes;

typedef struct {
    char *line, *op, *curve;
    bytes private_key, public_key, data, signature;
    EVP_PKEY *own, *peer;
    int status;  // As OpenSSL's: 1, or 0 for a rejected signature, or -1.
    unsigned char result[LONGEST_RESULT];
    size_t result_bytes;
    double seconds;
} job;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static job *jobs;
static size_t count, next;

static void require(int holds, const char *failure) {
    if (holds) return;
    fprintf(stderr, "error: %s\n", failure);
    ERR_print_errors_fp(stderr);
    exit(1);
}

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int is_ec(const job *each) { return !strstr(each->curve, "25519"); }

// Null if OpenSSL refuses it.
static EVP_PKEY *load(const job *each, bytes secret, bytes point) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, is_ec(each) ? "EC" : each->curve, NULL);
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    BIGNUM *number = BN_bin2bn(secret.at, (int)secret.count, NULL);
    if (is_ec(each)) OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, each->curve, 0);
    if (point.at)
        OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PUB_KEY, point.at, (size_t)point.count);
    if (secret.at && is_ec(each)) OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_PRIV_KEY, number);
    if (secret.at && !is_ec(each))
        OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PRIV_KEY, secret.at, (size_t)secret.count);
    OSSL_PARAM *params = OSSL_PARAM_BLD_to_param(builder);
    if (EVP_PKEY_fromdata_init(context) > 0) EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params);
    OSSL_PARAM_free(params);
    BN_free(number);
    OSSL_PARAM_BLD_free(builder);
    EVP_PKEY_CTX_free(context);
    return key;
}

static int generate(job *each) {
    each->own = is_ec(each) ? EVP_PKEY_Q_keygen(NULL, NULL, "EC", each->curve)
                            : EVP_PKEY_Q_keygen(NULL, NULL, each->curve);
    return each->own ? 1 : -1;
}

static int exchange(job *each) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, each->own, NULL);
    const int done = EVP_PKEY_derive_init(context) > 0 && EVP_PKEY_derive_set_peer(context, each->peer) > 0 &&
                     EVP_PKEY_derive(context, each->result, &each->result_bytes) > 0;
    EVP_PKEY_CTX_free(context);
    return done ? 1 : -1;
}

static int ecdsa(job *each) {
    const bytes data = each->data, given = each->signature;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, each->own ? each->own : each->peer, NULL);
    int status = -1;
    if (each->own && EVP_PKEY_sign_init(context) > 0 &&
        EVP_PKEY_sign(context, each->result, &each->result_bytes, data.at, (size_t)data.count) > 0)
        status = 1;
    if (!each->own && EVP_PKEY_verify_init(context) > 0)
        status = EVP_PKEY_verify(context, given.at, (size_t)given.count, data.at, (size_t)data.count);
    EVP_PKEY_CTX_free(context);
    return status;
}

static int eddsa(job *each) {
    const bytes data = each->data, given = each->signature;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    int status = -1;
    if (each->own && EVP_DigestSignInit(context, NULL, NULL, NULL, each->own) > 0 &&
        EVP_DigestSign(context, each->result, &each->result_bytes, data.at, (size_t)data.count) > 0)
        status = 1;
    if (!each->own && EVP_DigestVerifyInit(context, NULL, NULL, NULL, each->peer) > 0)
        status = EVP_DigestVerify(context, given.at, (size_t)given.count, data.at, (size_t)data.count);
    EVP_MD_CTX_free(context);
    return status;
}

static int run(job *each) {
    if (strcmp(each->op, "keygen") == 0) return generate(each);
    if ((each->private_key.at && !each->own) || (each->public_key.at && !each->peer)) return -1;
    if (strcmp(each->op, "exchange") == 0) return exchange(each);
    return is_ec(each) ? ecdsa(each) : eddsa(each);
}

static void *work(void *unused) {
    for (;;) {
        pthread_mutex_lock(&lock);
        job *each = next < count ? &jobs[next++] : NULL;
        pthread_mutex_unlock(&lock);
        if (!each) return unused;
        const double began = now(CLOCK_MONOTONIC);
        each->result_bytes = sizeof each->result;
        each->status = run(each);
        each->seconds = now(CLOCK_MONOTONIC) - began;
        if (each->status < 0) ERR_print_errors_fp(stderr);
        ERR_clear_error();
    }
}

// The next word of the line, or with a null line that of the last.
static char *word(char *line) {
    char *text = strtok(line, " \n");
    require(text != NULL, "a job is cut short");
    return text;
}

static bytes hex(void) {
    const char *text = word(NULL);
    bytes read = {NULL, 0};
    require(strcmp(text, "-") == 0 || (read.at = OPENSSL_hexstr2buf(text, &read.count)),
            "a value is not hex");
    return read;
}

static void read_job(job *each) {
    const bytes none = {NULL, 0};
    size_t room = 0;
    require(getline(&each->line, &room, stdin) > 0, "a group is cut short");
    each->op = word(each->line);
    each->curve = word(NULL);
    each->private_key = hex();
    each->public_key = hex();
    each->data = hex();
    each->signature = hex();
    if (each->private_key.at) each->own = load(each, each->private_key, none);
    if (each->public_key.at) each->peer = load(each, none, each->public_key);
    ERR_clear_error();
}

static void print_hex(const char *name, const unsigned char *at, size_t length) {
    printf(", \"%s\": \"", name);
    for (size_t i = 0; i < length; i++) printf("%02x", at[i]);
    printf("\"");
}

static void print_key(const job *each) {
    unsigned char buffer[LONGEST_RESULT];
    size_t length = sizeof buffer;
    BIGNUM *number = NULL;
    if (is_ec(each)) {
        require(EVP_PKEY_get_bn_param(each->own, OSSL_PKEY_PARAM_PRIV_KEY, &number),
                "a new key has no secret");
        length = (size_t)BN_bn2bin(number, buffer);
        BN_free(number);
    } else {
        require(EVP_PKEY_get_raw_private_key(each->own, buffer, &length), "a new key has no secret");
    }
    print_hex("private", buffer, length);
    require(
        EVP_PKEY_get_octet_string_param(each->own, OSSL_PKEY_PARAM_PUB_KEY, buffer, sizeof buffer, &length),
        "a new key has no point");
    print_hex("result", buffer, length);
}

static void print_and_free(job *each) {
    printf("{\"status\": %d, \"seconds\": %.9f", each->status < 0 ? -1 : each->status, each->seconds);
    if (each->status > 0 && strcmp(each->op, "keygen") == 0) print_key(each);
    if (each->status > 0 && each->private_key.at) print_hex("result", each->result, each->result_bytes);
    printf("}");
    EVP_PKEY_free(each->own);
    EVP_PKEY_free(each->peer);
    OPENSSL_free(each->private_key.at);
    OPENSSL_free(each->public_key.at);
    OPENSSL_free(each->data.at);
    OPENSSL_free(each->signature.at);
    free(each->line);
}

// Leaves the text as it is for a provider that has no counters, or whose link has failed.
static int read_counters(OSSL_PROVIDER *provider, void *text) {
    OSSL_PARAM params[] = {OSSL_PARAM_utf8_string("counters", text, BUFSIZ), OSSL_PARAM_END};
    if (!OSSL_PROVIDER_get_params(provider, params)) ERR_print_errors_fp(stderr);
    return 1;
}

static void run_group(size_t threads) {
    static pthread_t workers[MOST_THREADS];
    char earlier[BUFSIZ], counters[BUFSIZ] = "null";
    require((jobs = calloc(count, sizeof *jobs)) != NULL, "there is not enough memory");
    for (size_t i = 0; i < count; i++) read_job(&jobs[i]);
    OSSL_PROVIDER_do_all(NULL, read_counters, earlier);
    next = 0;
    double wall = now(CLOCK_MONOTONIC), cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    for (size_t i = 0; i < threads; i++)
        require(pthread_create(&workers[i], NULL, work, NULL) == 0, "a thread cannot be started");
    for (size_t i = 0; i < threads; i++) pthread_join(workers[i], NULL);
    wall = now(CLOCK_MONOTONIC) - wall;
    cpu = now(CLOCK_PROCESS_CPUTIME_ID) - cpu;
    OSSL_PROVIDER_do_all(NULL, read_counters, counters);
    printf("{\"openssl\": \"%s\", \"wall\": %.9f, \"cpu\": %.9f, \"counters\": %s, \"answers\": [",
           OpenSSL_version(OPENSSL_VERSION), wall, cpu, counters);
    for (size_t i = 0; i < count; i++) {
        if (i) printf(", ");
        print_and_free(&jobs[i]);
    }
    printf("]}\n");
    free(jobs);
}

int main(void) {
    size_t threads;
    require(OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, NULL), "openssl.cnf cannot be loaded");
    while (scanf("%zu %zu ", &threads, &count) == 2) {
        require(threads >= 1 && threads <= MOST_THREADS && count >= 1,
                "a group needs 1 to 1024 threads, and a job");
        run_group(threads);
    }
    require(feof(stdin), "a group must start with its numbers of threads and jobs");
    return fflush(stdout) != 0;
}
