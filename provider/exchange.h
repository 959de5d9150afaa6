// ECDH and X25519.

#ifndef PROVIDER_EXCHANGE_H
#define PROVIDER_EXCHANGE_H

#include "software.h"

#define EXCHANGES 2
int exchange_offer(OSSL_ALGORITHM *offers);

#endif
