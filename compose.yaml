# Untested: this file has not been run. See docs/server.md.
services:
  lazzi:
    build: .
    # For a world of your own, mount its folder and name that path.
    command: [hollowmere, --model, "${LAZZI_MODEL:-none}"]
    environment:
      LAZZI_TOKEN: ${LAZZI_TOKEN:?Set LAZZI_TOKEN to a long random string}
      LAZZI_DB: postgresql://lazzi@postgres/lazzi
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
      LAZZI_API_KEY: ${LAZZI_API_KEY:-}
    # Loopback only. Put a proxy with TLS in front, and give its name to --allow-host.
    ports: ["127.0.0.1:8347:8347"]
    volumes: ["lazzi:/data"]
    depends_on:
      postgres: {condition: service_healthy}
    stop_grace_period: 20s
    restart: unless-stopped

  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_USER: lazzi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lazzi]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  lazzi:
  postgres:
