# The cluster. It needs SECRET_KEY and POSTGRES_PASSWORD: docs/operations.md shows how to make them.
name: slap

x-slap: &slap
  build: .
  restart: unless-stopped
  init: true
  # Any further setting in .env reaches every process.
  env_file:
    - path: .env
      required: false
  environment: &settings
    SECRET_KEY: ${SECRET_KEY:?set it in .env to a long random string}
    DATABASE_URL: postgresql://slap:${POSTGRES_PASSWORD:?set it in .env to random letters and digits}@postgres/slap
    REDIS_URL: redis://redis:6379/0
    # A container cannot tell the address that players use from its own.
    ERS_PUBLIC_URL: ${ERS_PUBLIC_URL:-http://localhost}
    ERS_TRUSTED_PROXIES: "1"
    ERS_METRICS_HOST: 0.0.0.0
    ERS_METRICS_PORT: "9100"
    ERS_DATA_DIR: /data
    HOST: 0.0.0.0
    PORT: "8000"
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

# A worker and beat serve no pages, so their metrics port shows that they are alive.
x-alive: &alive
  test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9100/')"]
  interval: 10s
  start_period: 30s

services:
  proxy:
    image: caddy:2-alpine
    entrypoint: sh /etc/caddy/start-proxy.sh
    command: caddy run --adapter caddyfile --config /etc/caddy/Caddyfile
    restart: unless-stopped
    ports:
      - ${PROXY_HTTP_PORT:-80}:${PROXY_HTTP_PORT:-80}
      - ${PROXY_HTTPS_PORT:-443}:${PROXY_HTTPS_PORT:-443}
    environment:
      PROXY_ADDRESS: ${ERS_PUBLIC_URL:-http://localhost}
      PROXY_HTTP_PORT: ${PROXY_HTTP_PORT:-80}
      PROXY_HTTPS_PORT: ${PROXY_HTTPS_PORT:-443}
      PROXY_UPSTREAMS: web1:8000 web2:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./start-proxy.sh:/etc/caddy/start-proxy.sh:ro
      - certificates:/data
    depends_on:
      web1:
        condition: service_healthy
      web2:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "${PROXY_HTTP_PORT:-80}"]

  migrate:
    <<: *slap
    command: migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      disable: true

  # The web processes use the image's health check, which asks /healthz.
  web1:
    <<: *slap
    command: serve
    environment:
      <<: *settings
      ERS_CORE: ${WEB1_CORE:-}

  web2:
    <<: *slap
    command: serve
    environment:
      <<: *settings
      ERS_CORE: ${WEB2_CORE:-}

  worker:
    <<: *slap
    command: worker
    healthcheck: *alive

  beat:
    <<: *slap
    command: beat
    healthcheck: *alive

  redis:
    image: redis:7-alpine
    # Live matches and queued tasks are kept here, so Redis must save them and never drop one to make room.
    command: redis-server --appendonly yes --appendfsync everysec --maxmemory-policy noeviction
    restart: unless-stopped
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: slap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to random letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because a first start briefly runs a server that listens only on the local socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "slap"]
      interval: 2s
      retries: 30

volumes:
  certificates:
  postgres:
  redis:
