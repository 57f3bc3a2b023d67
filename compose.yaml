# echo WHOT_DOMAIN=whot.example >.env && docker compose up --build --detach
name: whot-lounge

services:
  lounge:
    build: .
    # Any other setting goes here too.
    env_file: .env
    environment:
      WHOT_URL: https://${WHOT_DOMAIN:?Put WHOT_DOMAIN=whot.example in a file called .env}
      # It publishes no port, so nothing but Caddy calls it.
      WHOT_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    # The lounge gives requests 10 seconds to finish.
    stop_grace_period: 20s

  caddy:
    image: caddy:2
    environment:
      WHOT_DOMAIN: ${WHOT_DOMAIN}
      WHOT_TLS: ${WHOT_TLS:-}
      WHOT_UPSTREAM: lounge:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
