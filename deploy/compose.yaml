# From a site folder prepared as docs/deployment.md says:
#   SITE=$PWD OWNER=$(id -u):$(id -g) docker compose -f <checkout>/deploy/compose.yaml up -d
name: handrail

x-role: &role
  build: {context: .., dockerfile: deploy/Dockerfile}
  user: ${OWNER:?}
  restart: always
  environment: {HANDRAIL_SITE: /site, HANDRAIL_LOG: json}
  volumes: ["${SITE:?}:/site"]
  depends_on: [mosquitto, postgres]

services:
  control: {<<: *role, command: run control}
  watch: {<<: *role, command: run watch}
  console: {<<: *role, command: run console, ports: ["127.0.0.1:8400:8400"]}
  agent:
    <<: *role
    command: run agent
    # The applied plant file, its own key and login, and nothing else.
    volumes:
      - ${SITE:?}/data/plants:/site/data/plants:ro
      - ${SITE:?}/keys/public.json:/site/keys/public.json:ro
      - ${SITE:?}/keys/agent.pem:/site/keys/agent.pem:ro
      - ${SITE:?}/keys/agent.password:/site/keys/agent.password:ro
    depends_on: [mosquitto, ollama]

  mosquitto:
    image: eclipse-mosquitto:2
    user: ${OWNER:?}
    restart: always
    ports: ["127.0.0.1:1883:1883"] # Widen this, with TLS, for your devices.
    volumes:
      - ./mosquitto.conf:/mosquitto/config/mosquitto.conf:ro
      - ${SITE:?}/mosquitto:/mosquitto/site:ro

  postgres:
    image: postgres:17
    restart: always
    environment: {POSTGRES_USER: handrail, POSTGRES_PASSWORD_FILE: /run/secrets/database}
    secrets: [database]
    volumes: [postgres:/var/lib/postgresql/data]

  ollama:
    image: ollama/ollama
    restart: always
    volumes: [ollama:/root/.ollama]

secrets:
  database: {file: "${SITE:?}/keys/database.password"}

volumes: {postgres: {}, ollama: {}}
