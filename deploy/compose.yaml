# One ftgo and its Postgres. In deploy/.env put DB_PASSWORD, FTGO_PUBLIC_URL, FTGO_CURRENCY and any other settings.
#   docker compose -f deploy/compose.yaml up -d
#   docker compose -f deploy/compose.yaml exec ftgo /ftgo user add --email you@example.com --role admin
name: ftgo
services:
  ftgo:
    build: ..
    restart: unless-stopped
    stop_grace_period: 20s
    ports: ["127.0.0.1:8080:8080"]
    env_file: .env
    environment:
      FTGO_DATABASE_URL: postgres://ftgo@postgres/ftgo
      PGPASSWORD: ${DB_PASSWORD:?}
      FTGO_PUBLIC_URL: ${FTGO_PUBLIC_URL:?}
      FTGO_CURRENCY: ${FTGO_CURRENCY:?}
      # A proxy on the host comes in through Docker's own network.
      FTGO_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
    depends_on:
      postgres: {condition: service_healthy}
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment: {POSTGRES_USER: ftgo, POSTGRES_PASSWORD: "${DB_PASSWORD:?}"}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: {test: pg_isready -h 127.0.0.1 -U ftgo, interval: 2s, retries: 30}
volumes:
  postgres:
