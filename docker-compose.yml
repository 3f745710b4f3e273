# POSTGRES_PASSWORD=$(openssl rand -hex 24) goes in .env; then `docker compose up`. See docs/hosting.md.
x-service: &service
  restart: unless-stopped
  logging: { driver: local } # which rotates, so that no log fills the disk

x-site: &site
  <<: *service
  build: .
  init: true
  stop_grace_period: 30s
  volumes: ["data:/data"] # holds the daily backups, and the secret key that they share
  environment:
    DATABASE_URL: postgres://spacewars:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/spacewars
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:-}
    SPACEWARS_URL: ${SPACEWARS_URL:-http://127.0.0.1:8000}
    SPACEWARS_PROXIES: ${SPACEWARS_PROXIES:-1} # the port is open only to this machine, and so to a proxy
    SPACEWARS_BACKUPS: ${SPACEWARS_BACKUPS:-}
    SPACEWARS_LOG: ${SPACEWARS_LOG:-}
    SPACEWARS_PULSE: /tmp/pulse
    SPACEWARS_WEBHOOK_HOSTS: ${SPACEWARS_WEBHOOK_HOSTS:-}
    DISCORD_CLIENT_ID: ${DISCORD_CLIENT_ID:-}
    DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}
    EMAIL_HOST: ${EMAIL_HOST:-}
    EMAIL_PORT: ${EMAIL_PORT:-}
    EMAIL_USER: ${EMAIL_USER:-}
    EMAIL_PASSWORD: ${EMAIL_PASSWORD:-}
    EMAIL_SECURITY: ${EMAIL_SECURITY:-}
    EMAIL_FROM: ${EMAIL_FROM:-}

x-job: &job
  <<: *site
  depends_on:
    web: { condition: service_healthy } # it migrates
    redis: { condition: service_healthy }
  healthcheck: # it has sent or finished a task lately
    test: ["CMD-SHELL", "find $$SPACEWARS_PULSE -mmin -5 | grep -q ."]
    interval: 30s
    start_period: 1m

services:
  web:
    <<: *site
    command: spacewars serve --host 0.0.0.0 --no-jobs --processes ${WEB_PROCESSES:-2}
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck: # posting needs only the database
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz?only=database')"]
      interval: 10s
      timeout: 15s
      start_period: 2m

  worker:
    <<: *job
    command: celery --app spacewars worker --queues clock --hostname clock@%h --concurrency 1 --without-mingle --without-gossip

  slow-worker:
    <<: *job
    command: celery --app spacewars worker --queues slow --hostname slow@%h --concurrency 1 --without-mingle --without-gossip

  trials-worker:
    <<: *job
    command: celery --app spacewars worker --queues trials --hostname trials@%h --concurrency 1 --without-mingle --without-gossip

  beat:
    <<: *job
    command: celery --app spacewars beat

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: spacewars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "spacewars"]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    command: ["redis-server", "--save", ""] # it holds nothing worth keeping
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
