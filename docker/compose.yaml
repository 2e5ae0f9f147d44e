# docs/operating.md says what to put in docker/.env.
name: nakanohito

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-site: &site
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  env_file: .env
  environment:
    NAKANOHITO_URL: ${NAKANOHITO_URL:?Set NAKANOHITO_URL in docker/.env}
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in docker/.env}
    DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in docker/.env}@postgres/nakanohito
    REDIS_URL: redis://redis/0
  volumes:
    - site:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-check: &check
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  migrate:
    <<: *site
    command: [nakanohito, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *site
    command: [nakanohito, serve, --only, web, --no-demo, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *site
    command: [nakanohito, serve, --only, workers]
    healthcheck:
      <<: *check
      test: [CMD, nakanohito, check_pulse, workers]

  scheduler:
    <<: *site
    command: [nakanohito, serve, --only, scheduler]
    healthcheck:
      <<: *check
      test: [CMD, nakanohito, check_pulse, scheduler]

  postgres:
    <<: *service
    image: postgres:15
    # Its log would otherwise quote the values of a statement that failed.
    command: [postgres, --log_min_error_statement=panic, --log_error_verbosity=terse]
    shm_size: 256m
    environment:
      POSTGRES_DB: nakanohito
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *check
      interval: 5s
      # Over TCP, which stays closed while a new database is set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]

  redis:
    <<: *service
    image: redis:7
    # It holds only wake-ups and counters, and the site does without what a restart loses.
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *check
      interval: 5s
      test: [CMD, redis-cli, ping]

  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      NAKANOHITO_URL: ${NAKANOHITO_URL}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web:
        condition: service_healthy
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]

volumes:
  site:
  postgres:
  certificates:
