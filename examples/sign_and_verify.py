"""Sign and verify in a simulated engine, and leave the files that OpenSSL needs to check the signature.

.venv/bin/python examples/sign_and_verify.py out
openssl dgst -sha256 -verify out/public.pem -signature out/signature.der out/message.txt
"""

import sys
from pathlib import Path

from curvebench import Accelerator, PrivateKey

MESSAGE = b"Signed in hardware\n"


def main(folder: Path | None) -> None:
    with Accelerator("qpipe-x1-256", curve="P-256") as engine:
        key = PrivateKey.generate(engine.curve)
        public = engine.public_key(key)

        signature = engine.sign(key, MESSAGE)
        print(f"signed in {engine.cycles} cycles")
        print("the message verifies:", engine.verify(public, MESSAGE, signature))
        print("another message verifies:", engine.verify(public, b"Forged\n", signature))

    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "message.txt").write_bytes(MESSAGE)
        (folder / "public.pem").write_text(public.to_pem())
        (folder / "signature.der").write_bytes(signature.to_der())


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
