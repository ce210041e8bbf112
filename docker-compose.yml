# Settings go in a file named .env beside this one. See docs/site/hosting.md.
name: tablekeep

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Unlike the default, it rotates its files.

x-tablekeep: &tablekeep
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - data:/data # Uploads, backups, and the secret key, which is made on the first start.
    - secrets:/secrets:ro
  environment:
    DATABASE_URL_FILE: /secrets/database-url
    REDIS_URL_FILE: /secrets/redis-url
    TABLEKEEP_URL: ${TABLEKEEP_URL:-http://localhost:8000}
    TABLEKEEP_RATE_FACTOR: ${TABLEKEEP_RATE_FACTOR:-1}
    TABLEKEEP_LOG_REQUESTS: ${TABLEKEEP_LOG_REQUESTS:-false}
    TABLEKEEP_PRIVATE_WEBHOOKS: ${TABLEKEEP_PRIVATE_WEBHOOKS:-false}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-${TABLEKEEP_NETWORK:-172.30.83}.2}

services:
  secrets: # Runs once at each start, and ends.
    build: .
    command: [make-secrets, /secrets]
    network_mode: none
    volumes:
      - secrets:/secrets

  web:
    <<: *tablekeep
    ports:
      - "${TABLEKEEP_PUBLISH:-127.0.0.1:8000}:8000"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 10s
      timeout: 5s
      start_period: 5m # An upgrade may migrate for a while.

  worker:
    <<: *tablekeep
    command: [celery, --app, tablekeep, worker]
    depends_on:
      web: { condition: service_healthy } # By then the database is migrated.
    healthcheck:
      test: [CMD-SHELL, "celery --app tablekeep inspect ping --destination celery@$$(hostname) --timeout 5"]
      interval: 60s
      timeout: 20s
      start_period: 30s

  beat: # Starts what runs by the clock. Run exactly one.
    <<: *tablekeep
    command: [celery, --app, tablekeep, beat]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD-SHELL, "find $$TABLEKEEP_DATA/beat-pulse -mmin -2 | grep -q ."]
      interval: 30s
      start_period: 30s

  postgres:
    <<: *service
    image: postgres:17
    shm_size: 256mb
    environment:
      POSTGRES_USER: tablekeep
      POSTGRES_PASSWORD_FILE: /secrets/postgres-password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tablekeep]
      interval: 5s
      start_period: 30s

  redis:
    <<: *service
    image: redis:7
    command: [redis-server, /secrets/redis.conf, --appendonly, "yes"]
    volumes:
      - redis:/data
      - secrets:/secrets:ro
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli ping | grep -q PONG"]
      interval: 5s

  proxy: # HTTPS and HTTP/2, with COMPOSE_PROFILES=https.
    <<: *service
    profiles: [https]
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      TABLEKEEP_URL: ${TABLEKEEP_URL:-https://localhost}
      TABLEKEEP_UPSTREAM: web:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: ${TABLEKEEP_NETWORK:-172.30.83}.2 # Fixed, so that web believes this proxy and nothing else.
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/"]
      interval: 30s

networks:
  default:
    ipam:
      config:
        - subnet: ${TABLEKEEP_NETWORK:-172.30.83}.0/24
          gateway: ${TABLEKEEP_NETWORK:-172.30.83}.1
          ip_range: ${TABLEKEEP_NETWORK:-172.30.83}.128/25

volumes:
  certificates:
  data:
  postgres:
  redis:
  secrets:
