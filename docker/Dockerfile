# Build from the top of the repository: docker build -f docker/Dockerfile .
# BASE must be Debian 12, or carry its packages under the same names.
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS python
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

# Node and pip stay in this stage. The dependencies come first, so that an edit does not fetch them again.
FROM python AS build
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends npm python3-venv \
    && python3 -m venv /opt/pip \
    && python3 -m venv --without-pip /opt/curvebench
WORKDIR /src
COPY pyproject.toml constraints.txt ./
RUN python3 -c 'import tomllib; p = tomllib.load(open("pyproject.toml", "rb"))["project"]; print(*p["dependencies"], *p["optional-dependencies"]["dask"], sep="\n")' \
        > /tmp/requirements.txt \
    && /opt/pip/bin/pip --python /opt/curvebench/bin/python install --no-cache-dir -c constraints.txt -r /tmp/requirements.txt
COPY . .
# What results will name as their commit, since the build context has no .git.
ARG COMMIT=
RUN echo "$COMMIT" > COMMIT \
    && /opt/pip/bin/pip --python /opt/curvebench/bin/python install --no-cache-dir --no-deps .

# The router comes from Debian testing, so it stays in a folder of its own.
FROM python AS router
COPY scripts/install-router /tmp/install-router
RUN /tmp/install-router /opt/router

FROM python
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++ libssl-dev verilator \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --home-dir /data curvebench \
    && install -d -o curvebench -g curvebench /data
COPY --from=build /opt/curvebench /opt/curvebench
COPY --from=router /opt/router /opt/router
COPY docker/health.py /opt/health.py
# /opt/bsc is where to mount your own Bluespec compiler. Nothing needs it.
ENV PATH=/opt/curvebench/bin:/opt/bsc/bin:/usr/local/bin:/usr/bin:/bin \
    HOME=/data CURVEBENCH_HOME=/data/store CURVEBENCH_CACHE=/data/cache CURVEBENCH_ROUTER=/opt/router
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "/opt/health.py"]
ENTRYPOINT ["curvebench"]
# A published port does not reach the container's loopback. Off loopback, the server asks for a token.
CMD ["serve", "--host", "0.0.0.0"]
