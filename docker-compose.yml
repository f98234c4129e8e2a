# docker compose up --build --scale worker=4
name: skipbo

x-skipbo: &skipbo
  build: .
  init: true
  restart: unless-stopped
  environment:
    SKIPBO_REDIS_URL: redis://redis:6379
  depends_on:
    redis:
      condition: service_healthy

x-health-timing: &health-timing
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 30s

services:
  # It has no password and holds every hand, so its port is not published.
  redis:
    image: redis:8.8
    user: redis
    restart: unless-stopped
    command: >
      redis-server --port 6379 --save "" --appendonly yes --appendfsync always
      --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      <<: *health-timing
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  api:
    <<: *skipbo
    command: skipbo serve --host 0.0.0.0 --port 8000 --workers 0 --open-to-anyone
    ports:
      # To let other machines in, drop the address and set SKIPBO_OPERATOR_KEYS.
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *health-timing
      test: [CMD, python, -P, -m, skipbo.launch.health, api, "127.0.0.1:8000"]

  worker:
    <<: *skipbo
    command: skipbo worker
    deploy:
      replicas: 2
    healthcheck:
      <<: *health-timing
      test: [CMD, python, -P, -m, skipbo.launch.health, worker]

volumes:
  games:
