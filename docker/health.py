"""The container's health check. It does not know the token, so the server's own refusal counts too."""

import json
import os
import sys
from http.client import HTTPConnection, HTTPException

try:
    connection = HTTPConnection("127.0.0.1", int(os.environ.get("PORT", 8000)), timeout=8)
    connection.request("GET", "/")
    response = connection.getresponse()
    if response.status != 200 and json.load(response)["error"]["code"] != "bad-token":
        sys.exit(f"the server answered {response.status}")
except (OSError, HTTPException, ValueError, LookupError) as error:
    sys.exit(f"no answer from CurveBench: {error!r}")
