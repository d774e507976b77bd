# The HTTP server on PostgreSQL, published on loopback only. No test runs this: see docs/postgresql.md.
services:
  hitherto:
    build: .
    environment:
      HITHERTO_DB: postgresql://postgres@postgres/hitherto
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, in the environment or in .env}
    ports:
      - 127.0.0.1:8765:8765
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    # The server gives requests in progress a minute.
    stop_grace_period: 90s

  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_DB: hitherto
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, in the environment or in .env}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
