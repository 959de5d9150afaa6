#!/bin/sh
# Runs OpenSSL's own programs with the provider, and has stock OpenSSL judge what they give. Each step must
# also show in the cluster's job counter. TLS stays on 127.0.0.1.
#
#   test-openssl.sh MODULES NAME:JOBS...
#
# NAME is an EC curve, X25519 or ED25519. JOBS has a letter for each thing that the cluster can do on it: g to
# generate, x to exchange, s to sign and v to verify.
set -eu

modules=$(cd "$1" && pwd)
shift
config=$PWD/provider/openssl.cnf
rm -rf build/openssl && mkdir -p build/openssl && cd build/openssl
unset CURVEBENCH_DEVICE CURVEBENCH_PROVIDER_OFF
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null || true' EXIT
trap 'exit 1' INT TERM

fail() {
    cat ./*.log >&2
    echo "FAIL: $*" >&2
    exit 1
}

# These two take the place of the shell that calls them.
exec_stock() { OPENSSL_CONF=/dev/null exec "${OPENSSL:-openssl}" "$@"; }
exec_ours() {
    OPENSSL_CONF=$config OPENSSL_MODULES=$modules CURVEBENCH_COUNTERS=$PWD/counters exec "${OPENSSL:-openssl}" "$@"
}
stock() { (exec_stock "$@") >stock.log 2>&1 || fail "openssl $*"; }
ours() { (exec_ours "$@") >ours.log 2>&1 || fail "with the provider, openssl $*"; }

# The step $2 has made the cluster count at least $1 jobs.
counted() {
    touch counters
    jobs=$(sed 's/.*"jobs": \([0-9]*\).*/\1/' counters | awk '{ sum += $1 } END { print sum + 0 }')
    [ "$jobs" -ge "$1" ] || fail "$2: the cluster counted $jobs jobs, and not $1 or more"
    printf '%-56s %4d jobs\n' "$2" "$jobs"
    rm -f counters ./*.log
}

# 1 if the cluster can do the letter $1 on the curve in hand, or else 0.
can() { case $abilities in *$1*) echo 1 ;; *) echo 0 ;; esac }

generate() {
    case $name in
    X25519 | ED25519) $1 genpkey -algorithm "$name" -out "$2.key" ;;
    *) $1 genpkey -algorithm EC -pkeyopt "group:$name" -out "$2.key" ;;
    esac
    stock pkey -in "$2.key" -check -pubout -out "$2.pub"
}

exchange() {
    generate stock peer
    ours pkeyutl -derive -inkey own.key -peerkey peer.pub -out ours.secret
    stock pkeyutl -derive -inkey peer.key -peerkey own.pub -out stock.secret
    cmp ours.secret stock.secret || fail "the secrets differ on $name"
    counted "$(can x)" "$name: pkeyutl -derive"
}

# $1 checks own.sig on the file $2.
check() {
    case $name in
    ED25519) $1 pkeyutl -verify -rawin -pubin -inkey own.pub -sigfile own.sig -in "$2" ;;
    *) $1 dgst -sha256 -verify own.pub -signature own.sig "$2" ;;
    esac
}

signatures() {
    echo "A message" >message && echo "Another" >other
    case $name in
    ED25519) tool=pkeyutl && ours pkeyutl -sign -rawin -inkey own.key -out own.sig -in message ;;
    *) tool=dgst && ours dgst -sha256 -sign own.key -out own.sig message ;;
    esac
    check stock message
    counted "$(can s)" "$name: $tool -sign"
    check ours message
    counted "$(can v)" "$name: $tool -verify"
    (check exec_ours other) >ours.log 2>&1 && fail "a signature on $name passed for another message"
    grep -qi 'verification failure' ours.log || fail "a wrong signature on $name got no verdict"
    counted "$(can v)" "$name: $tool -verify rejects another message"

    ours req -x509 -key own.key -subj /CN=localhost -out own.crt
    stock verify -check_ss_sig -CAfile own.crt own.crt
    counted "$(can s)" "$name: req -x509"
    ours verify -check_ss_sig -CAfile own.crt own.crt
    counted "$(can v)" "$name: verify"
}

# $1 serves and $2 connects, with the group $3. The client checks the certificate, and must get its line back.
handshake() {
    : >server.log
    ("exec_$1" s_server -accept 127.0.0.1:0 -naccept 1 -rev -tls1_3 -groups "$3" -key own.key -cert own.crt) \
        >server.log 2>&1 </dev/null &
    server=$!
    until port=$(sed -n 's/^ACCEPT .*://p' server.log) && [ -n "$port" ]; do
        kill -0 "$server" 2>/dev/null || fail "s_server has ended"
        sleep 0.05
    done
    printf 'hello\nCLOSE\n' | $2 s_client -connect "127.0.0.1:$port" -ign_eof -tls1_3 -groups "$3" \
        -CAfile own.crt -verify_return_error -verify_hostname localhost
    grep -q '^olleh' "$2.log" || fail "the client got no answer"
    wait "$server" || fail "s_server has failed"
    server=
}

tls() {
    case $name in
    P-256 | P-384 | P-521) group=$name shares=$(($(can g) + $(can x))) ;;
    ED25519) group=X25519 shares=$x25519_shares ;;
    *) return 0 ;;
    esac
    handshake ours stock "$group"
    counted $((shares + $(can s))) "$name: TLS 1.3 server, key exchange on $group"
    handshake stock ours "$group"
    counted $((shares + $(can v))) "$name: TLS 1.3 client, key exchange on $group"
}

speed() {
    case $name in
    P-*) tests="ecdsap${name#P-} ecdhp${name#P-}" ;;
    X25519) tests=ecdhx25519 ;;
    ED25519) tests=ed25519 ;;
    *) return 0 ;;
    esac
    # shellcheck disable=SC2086 # one word per test
    ours speed -elapsed -seconds 1 $tests
    ! grep -qi 'failure\|:error:' ours.log || fail "openssl speed $tests"
    counted 1 "$name: speed"
}

x25519_shares=0
case " $* " in *" X25519:"*) x25519_shares=2 ;; esac
[ $# -gt 0 ] || fail "OpenSSL names none of this export's curves"
for each; do
    name=${each%:*} abilities=${each#*:}
    generate ours own
    counted "$(can g)" "$name: genpkey"
    [ "$name" = ED25519 ] || exchange
    [ "$name" = X25519 ] || signatures
    tls
    speed
done
echo "OpenSSL agrees with the cluster"
