#!/bin/sh
# Runs its arguments, which start Caddy, once PROXY_ADDRESS is an address that players can reach.
set -eu

# Caddy would take a final slash to mean that it serves the home page alone.
PROXY_ADDRESS=$(printf %s "$PROXY_ADDRESS" | tr -d '[:space:]' | tr '[:upper:]' '[:lower:]' | sed 's|/*$||')
export PROXY_ADDRESS

case $PROXY_ADDRESS in
    https://*) port=443 variable=PROXY_HTTPS_PORT published=$PROXY_HTTPS_PORT ;;
    *) port=80 variable=PROXY_HTTP_PORT published=$PROXY_HTTP_PORT ;;
esac
case ${PROXY_ADDRESS##*:} in
    "" | *[!0-9]*) ;;
    *) port=${PROXY_ADDRESS##*:} ;;
esac

# Compose cannot read a port out of a URL, so it has to be told which to publish.
if [ "$port" -ne "$published" ]; then
    echo "ERS_PUBLIC_URL is on port $port, but Compose publishes $published. Put $variable=$port in .env." >&2
    exit 1
fi
exec "$@"
