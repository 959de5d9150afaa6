name: curvebench

x-common: &common
  image: curvebench
  pull_policy: never
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args: [BASE, COMMIT]
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]

services:
  dashboard:
    <<: *common
    # The server prints its host name and port in the address to open, so both must hold outside too.
    hostname: localhost
    command: [serve, --host, 0.0.0.0, --port, "${PORT:-8000}"]
    ports: ["127.0.0.1:${PORT:-8000}:${PORT:-8000}"]
    environment:
      PORT: ${PORT:-8000}
      CURVEBENCH_TOKEN: ${CURVEBENCH_TOKEN:-}

  # Any other command, with no network: docker compose run --rm offline doctor
  offline:
    <<: *common
    profiles: [offline]
    network_mode: none
    command: [reproduce]
    healthcheck:
      disable: true

volumes:
  data:
