"""The operations that users ask for, each a short sequence of engine jobs.

The host hashes, derives nonces, checks ranges and decodes points. All other arithmetic runs in an engine.
"""
