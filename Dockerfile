FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/slap \
    && /opt/slap/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
# The pictures of links fall back on these for names in other alphabets.
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-dejavu-core && rm -rf /var/lib/apt/lists
RUN useradd --uid 1000 --no-create-home slap && install -d -o slap -g slap -m 700 /data
COPY --from=build /opt/slap /opt/slap
ENV PATH=/opt/slap/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ERS_DATA_DIR=/data \
    HOST=0.0.0.0 \
    PORT=8000
USER slap
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s \
    CMD python -c "import urllib.request; urllib.request.urlopen('http://127.0.0.1:$PORT/healthz')"
ENTRYPOINT ["ers"]
CMD ["serve"]
