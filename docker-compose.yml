# The cluster. It needs SECRET_KEY and POSTGRES_PASSWORD: docs/configuration.md shows how to make them.
name: slap

x-slap: &slap
  build: .
  restart: unless-stopped
  init: true
  # Any further setting in .env reaches every process.
  env_file:
    - path: .env
      required: false
  environment:
    SECRET_KEY: ${SECRET_KEY:?set it in .env to a long random string}
    DATABASE_URL: postgresql://slap:${POSTGRES_PASSWORD:?set it in .env to random letters and digits}@postgres/slap
    REDIS_URL: redis://redis:6379/0
    # A container cannot tell the address that players use from its own.
    ERS_PUBLIC_URL: ${ERS_PUBLIC_URL:-http://localhost:8000}
    ERS_DATA_DIR: /data
    HOST: 0.0.0.0
    PORT: "8000"
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  # The web processes use the image's health check, which asks /healthz.
  web1:
    <<: *slap
    ports: ["${HOST:-127.0.0.1}:8000:8000"]

  web2:
    <<: *slap
    ports: ["${HOST:-127.0.0.1}:8001:8000"]

  worker:
    <<: *slap
    command: worker
    healthcheck:
      disable: true

  beat:
    <<: *slap
    command: beat
    healthcheck:
      disable: true

  redis:
    image: redis:7-alpine
    # Live matches and queued tasks are kept here, so Redis must save them and never drop one to make room.
    command: redis-server --appendonly yes --maxmemory-policy noeviction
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
  postgres:
  redis:
