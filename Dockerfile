# The HTTP server. No test builds this image: see "Docker" in docs/postgresql.md.
FROM python:3.12-slim

ENV HITHERTO_MODELS=/opt/hitherto/models HITHERTO_DB=/data/memory.db

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
# The encoder is fetched now, so that the server never needs the network. `test` fails the build if it wasn't.
RUN pip install --no-cache-dir "/source[server,postgres]" \
    && rm -r /source \
    && hitherto remember "I live in Porto." --db :memory: \
    && test -f "$HITHERTO_MODELS/all-MiniLM-L6-v2/tokenizer.json" \
    && chmod -R a+rX /opt/hitherto \
    && useradd --create-home hitherto \
    && install -d -o hitherto -m 700 /data

USER hitherto
VOLUME /data
EXPOSE 8765
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8765/health/ready')"]
ENTRYPOINT ["hitherto"]
CMD ["serve", "--http", "--host", "0.0.0.0"]
