"""The dashboard: an HTTP API over the bench, and the server of its page."""
