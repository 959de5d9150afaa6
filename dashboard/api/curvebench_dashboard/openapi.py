"""`python -m curvebench_dashboard.openapi` prints the API's spec, from which the page's client is made."""

import json

from curvebench_dashboard.app import create_api

if __name__ == "__main__":
    print(json.dumps(create_api().openapi(), indent=2))
